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

  private final LongSupplier coldNanos;
  private final LongSupplier clock;

  /** Both give nanoseconds. */
  WarmUp(LongSupplier coldNanos, LongSupplier clock) {
    this.coldNanos = coldNanos;
    this.clock = clock;
  }

  Duration run(Supplier<Duration> job, Duration patience, Duration limit) {
    long start = clock.getAsLong();
    long progressed = start;
    long best = Long.MAX_VALUE;
    int steady = 0;
    long now;
    do {
      long cold = coldNanos.getAsLong();
      long began = clock.getAsLong();
      long time = job.get().toNanos();
      now = clock.getAsLong();
      steady++;
      if (time < PROGRESS * best || coldNanos.getAsLong() - cold > (1 - PROGRESS) * (now - began)) {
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
