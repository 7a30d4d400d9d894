package dev.clove.cli.shell;

import dev.clove.Device;
import java.time.Duration;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.Supplier;

/** The times of a job that was repeated, in milliseconds. */
public record Timings(double min, double median) {
  private static final Duration LONGEST_WARM_UP = Duration.ofMinutes(1);

  /** The JIT compiler may still be at work on the code around the kernels. */
  private static final Duration PATIENCE_WITH_JIT = Duration.ofMillis(700);

  private static final Duration PATIENCE_WITH_DRIVER = Duration.ofMillis(200);

  /**
   * Runs {@code job} until it has left start-up code and its best time has stood for a while, and
   * then times it {@code count} times.
   */
  public static Timings measure(int count, Device device, Supplier<Duration> job) {
    Duration patience = device.info().usesDriver() ? PATIENCE_WITH_DRIVER : PATIENCE_WITH_JIT;
    device.warmUp(job, patience, LONGEST_WARM_UP);
    double[] times = new double[count];
    Arrays.setAll(times, _ -> job.get().toNanos() / 1e6);
    return of(times);
  }

  /** Of these milliseconds. */
  public static Timings of(double[] measured) {
    double[] times = Arrays.stream(measured).sorted().toArray();
    int count = times.length;
    return new Timings(times[0], (times[(count - 1) / 2] + times[count / 2]) / 2);
  }

  /** The milliseconds since a reading of {@link System#nanoTime}. */
  public static double since(long start) {
    return (System.nanoTime() - start) / 1e6;
  }

  public static String show(double milliseconds) {
    return String.format(Locale.ROOT, milliseconds < 100 ? "%.3g ms" : "%.0f ms", milliseconds);
  }
}
