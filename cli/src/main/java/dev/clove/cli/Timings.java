package dev.clove.cli;

import dev.clove.Device;
import java.time.Duration;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.Supplier;

/** The times of a job that was repeated, in milliseconds. */
record Timings(double min, double median) {
  private static final int STEADY_RUNS = 3;
  private static final double NOISE = 0.03;
  private static final double LONGEST_WARM_UP_MS = 60_000;

  /** The JIT compiler may still be at work on the code around the kernels. */
  private static final Duration PATIENCE_WITH_JIT = Duration.ofMillis(700);

  private static final Duration PATIENCE_WITH_DRIVER = Duration.ofMillis(200);

  /**
   * Runs {@code job} until it has left start-up code and its best time has stood for a while, and
   * then times it {@code count} times.
   */
  static Timings measure(int count, Device device, Supplier<Duration> job) {
    Duration patience = device.info().usesDriver() ? PATIENCE_WITH_DRIVER : PATIENCE_WITH_JIT;
    long start = System.nanoTime();
    long improved = start;
    double best = Double.POSITIVE_INFINITY;
    for (int steady = 0;
        (steady < STEADY_RUNS || since(improved) < patience.toMillis())
            && since(start) < LONGEST_WARM_UP_MS;
        steady++) {
      long cold = device.coldLaunches();
      double time = job.get().toNanos() / 1e6;
      if (time < best * (1 - NOISE) || device.coldLaunches() > cold) {
        best = Math.min(best, time);
        improved = System.nanoTime();
        steady = -1;
      }
    }
    double[] times = new double[count];
    Arrays.setAll(times, _ -> job.get().toNanos() / 1e6);
    Arrays.sort(times);
    return new Timings(times[0], (times[(count - 1) / 2] + times[count / 2]) / 2);
  }

  /** The milliseconds since a reading of {@link System#nanoTime}. */
  static double since(long start) {
    return (System.nanoTime() - start) / 1e6;
  }

  static String show(double milliseconds) {
    return String.format(Locale.ROOT, milliseconds < 100 ? "%.3g ms" : "%.0f ms", milliseconds);
  }
}
