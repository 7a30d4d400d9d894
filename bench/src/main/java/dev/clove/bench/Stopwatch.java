package dev.clove.bench;

import dev.clove.Device;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Ways to time work. Code on {@code cpu} needs seconds to become fast. */
final class Stopwatch {
  /** Beside a batch this long, the wait for the device is negligible. */
  private static final Duration BATCH = Duration.ofMillis(10);

  private static final int LONGEST_BATCH = 32;

  /** A warm-up takes at most this many times the patience. */
  private static final int LONGEST_WARM_UP = 120;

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

  /** Warms up a run that times itself, and tells how its time fell. */
  static List<Best> untilSteady(Supplier<Duration> run, Device device, Duration patience) {
    List<Best> bests = new ArrayList<>();
    long first = System.nanoTime();
    Supplier<Duration> recorded =
        () -> {
          Duration began = Duration.ofNanos(System.nanoTime() - first);
          Duration time = run.get();
          if (bests.isEmpty() || time.compareTo(bests.getLast().time()) < 0) {
            bests.add(new Best(began, time));
          }
          return time;
        };
    device.warmUp(recorded, patience, patience.multipliedBy(LONGEST_WARM_UP));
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
