package dev.clove.bench;

import dev.clove.Buffer;
import dev.clove.Device;
import dev.clove.Kernel;
import dev.clove.Range;
import dev.clove.Scalar;
import dev.clove.Source;
import java.time.Duration;
import java.util.Arrays;

/**
 * What a warm launch of a kernel of 64 work-items costs its caller. Each time is the mean of the
 * best series of 1,000 launches.
 *
 * @param awaited a launch and the wait for its end
 * @param queued one launch of a series that is awaited as a whole
 * @param correct whether every launch ran, once
 */
public record LaunchCost(Duration awaited, Duration queued, boolean correct) {
  private static final int SERIES = 1000;
  private static final Range RANGE = Range.of(64);

  /**
   * Measures a device.
   *
   * @param device where to launch
   * @param patience how long to go on launching after a time has stopped falling
   * @return its costs
   */
  public static LaunchCost of(Device device, Duration patience) {
    Kernel kernel = device.compile(Source.resource(LaunchCost.class, "tiny.cl")).kernel("tiny");
    try (Buffer counts = device.buffer(Scalar.INT, RANGE.global(0))) {
      var series = new Series(kernel, counts);
      Duration awaited = Stopwatch.best(() -> series.run(true), device, patience);
      Duration queued = Stopwatch.best(() -> series.run(false), device, patience);
      return new LaunchCost(
          awaited.dividedBy(SERIES),
          queued.dividedBy(SERIES),
          Arrays.stream(counts.toIntArray()).allMatch(count -> count == series.launches));
    }
  }

  private static final class Series {
    private final Kernel kernel;
    private final Buffer counts;
    private int launches;

    Series(Kernel kernel, Buffer counts) {
      this.kernel = kernel;
      this.counts = counts;
    }

    void run(boolean awaitEach) {
      for (int i = 0; i < SERIES; i++) {
        var event = kernel.launch(RANGE, counts, 1);
        if (awaitEach) {
          event.await();
        }
      }
      kernel.device().finish();
      launches += SERIES;
    }
  }
}
