package dev.clove.bench;

import dev.clove.Device;
import java.time.Duration;

/** The one rule for warming up and timing. Code on {@code cpu} needs seconds to become fast. */
final class Stopwatch {
  /** A run counts as progress if it beats the best one by this factor. */
  private static final double PROGRESS = 0.97;

  private static final int FEWEST_RUNS = 3;

  /** Beside a batch this long, the wait for the device is negligible. */
  private static final Duration BATCH = Duration.ofMillis(10);

  private static final int LONGEST_BATCH = 32;

  private Stopwatch() {}

  /** The shortest run, once the time has not fallen for {@code patience}. */
  static Duration best(Runnable run, Duration patience) {
    long best = Long.MAX_VALUE;
    long now = System.nanoTime();
    long improved = now;
    for (int i = 0; i < FEWEST_RUNS || now - improved < patience.toNanos(); i++) {
      long start = now;
      run.run();
      now = System.nanoTime();
      if (now - start < PROGRESS * best) {
        improved = now;
      }
      best = Math.min(best, now - start);
    }
    return Duration.ofNanos(best);
  }

  /** The time of work that {@code start} queues. Short work is timed back to back, as in a loop. */
  static Duration queued(Runnable start, Device device, Duration patience) {
    Duration single = best(batch(start, 1, device), patience);
    int count = Math.clamp(BATCH.toNanos() / Math.max(1, single.toNanos()), 1, LONGEST_BATCH);
    return count == 1
        ? single
        : best(batch(start, count, device), patience.dividedBy(4)).dividedBy(count);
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
