package dev.clove;

import java.time.Duration;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** The one rule for when a repeated job has reached its full speed. */
final class WarmUp {
  /** A run counts as progress if it beats the best one by this factor. */
  private static final double PROGRESS = 0.97;

  /** Counted from the last run that made progress. */
  private static final int FEWEST_RUNS = 3;

  private final LongSupplier coldLaunches;
  private final LongSupplier clock;

  /** The clock gives nanoseconds. */
  WarmUp(LongSupplier coldLaunches, LongSupplier clock) {
    this.coldLaunches = coldLaunches;
    this.clock = clock;
  }

  Duration run(Supplier<Duration> job, Duration patience, Duration limit) {
    long start = clock.getAsLong();
    long progressed = start;
    long best = Long.MAX_VALUE;
    int steady = 0;
    long now;
    do {
      long cold = coldLaunches.getAsLong();
      long time = job.get().toNanos();
      now = clock.getAsLong();
      steady++;
      if (time < PROGRESS * best || coldLaunches.getAsLong() > cold) {
        progressed = now;
        steady = 0;
      }
      best = Math.min(best, time);
    } while ((steady < FEWEST_RUNS || isShorter(now - progressed, patience))
        && isShorter(now - start, limit));
    return Duration.ofNanos(best);
  }

  private static boolean isShorter(long nanos, Duration than) {
    return Duration.ofNanos(nanos).compareTo(than) < 0;
  }
}
