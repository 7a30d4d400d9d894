package dev.clove.bench;

import dev.clove.Device;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** The one rule for warming up and timing. Code on {@code cpu} needs seconds to become fast. */
final class Stopwatch {
  /** A run counts as progress if it beats the best one by this factor. */
  private static final double PROGRESS = 0.97;

  /** Counted from the last run that made progress. */
  private static final int FEWEST_RUNS = 3;

  /** Beside a batch this long, the wait for the device is negligible. */
  private static final Duration BATCH = Duration.ofMillis(10);

  private static final int LONGEST_BATCH = 32;

  /** Start-up code is waited out for at most this many times the patience. */
  private static final int LONGEST_WARM_UP = 60;

  private Stopwatch() {}

  /** The shortest run, once the time has not fallen for {@code patience}. */
  static Duration best(Runnable run, Device device, Duration patience) {
    return untilSteady(() -> time(run), device, patience).getLast().time();
  }

  static Duration time(Runnable run) {
    long start = System.nanoTime();
    run.run();
    return Duration.ofNanos(System.nanoTime() - start);
  }

  /** A run that beat all before it, and how long after the start of the first it began. */
  record Best(Duration began, Duration time) {}

  /**
   * Repeats a run that times itself until, for {@code patience}, there has been no progress and no
   * launch in start-up code.
   */
  static List<Best> untilSteady(Supplier<Duration> run, Device device, Duration patience) {
    List<Best> bests = new ArrayList<>();
    long best = Long.MAX_VALUE;
    long first = System.nanoTime();
    long now = first;
    long improved = first;
    for (int runs = 0; runs < FEWEST_RUNS || now - improved < patience.toNanos(); runs++) {
      long began = now;
      long cold = device.coldLaunches();
      Duration time = run.get();
      now = System.nanoTime();
      boolean warming =
          device.coldLaunches() > cold && now - first < patience.toNanos() * LONGEST_WARM_UP;
      if (warming || time.toNanos() < PROGRESS * best) {
        improved = now;
        runs = 0;
      }
      if (time.toNanos() < best) {
        best = time.toNanos();
        bests.add(new Best(Duration.ofNanos(began - first), time));
      }
    }
    return bests;
  }

  /** The shortest of the runs, at least one, that fill {@code period}. */
  static Duration bestWithin(Supplier<Duration> run, Duration period) {
    long start = System.nanoTime();
    long best = Long.MAX_VALUE;
    do {
      best = Math.min(best, run.get().toNanos());
    } while (System.nanoTime() - start < period.toNanos());
    return Duration.ofNanos(best);
  }

  /** The time of work that {@code start} queues. Short work is timed back to back, as in a loop. */
  static Duration queued(Runnable start, Device device, Duration patience) {
    Duration single = best(batch(start, 1, device), device, patience);
    int count = Math.clamp(BATCH.toNanos() / Math.max(1, single.toNanos()), 1, LONGEST_BATCH);
    return count == 1
        ? single
        : best(batch(start, count, device), device, patience.dividedBy(4)).dividedBy(count);
  }

  private static Runnable batch(Runnable start, int count, Device device) {
    return () -> {
      for (int i = 0; i < count; i++) {
        start.run();
      }
      device.finish();
    };
  }
}
