package dev.clove.bench;

import static dev.clove.BuildOption.define;

import dev.clove.Buffer;
import dev.clove.Device;
import dev.clove.Kernel;
import dev.clove.Range;
import dev.clove.Scalar;
import dev.clove.Source;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.function.Supplier;

/** Long runs, during which a {@link Footprint} should stay the same. */
public final class Endurance {
  /** A run is in this many stages. */
  private static final int STAGES = 5;

  /** One program in this many is launched until its optimised code runs. */
  private static final int HOT = 500;

  private static final Duration LONGEST_HEATING = Duration.ofSeconds(20);
  private static final int ITEMS = 1 << 16;
  private static final Source ADD =
      Source.of("kernel void add(global int *x) { x[get_global_id(0)] += STEP; }");

  private Endurance() {}

  /**
   * Builds, runs and drops different programs, each with a buffer of its own.
   *
   * @param stageDone takes the count so far, five times unless the count is lower
   * @return whether every result was right
   */
  public static boolean programs(Device device, int count, IntConsumer stageDone) {
    boolean right = true;
    for (int done = 1; done <= count; done++) {
      right &= runOnce(device, done);
      if (endsAStage(done, count)) {
        stageDone.accept(done);
      }
    }
    return right;
  }

  private static boolean runOnce(Device device, int step) {
    Kernel kernel = device.compile(ADD, define("STEP", step)).kernel();
    Range range = Range.of(step % HOT == 0 ? ITEMS : 16);
    try (Buffer sums = device.buffer(Scalar.INT, range.global(0))) {
      var launches = new AtomicInteger();
      Supplier<Duration> launch =
          () -> {
            launches.incrementAndGet();
            return kernel.launch(range, sums).duration();
          };
      device.warmUp(launch, Duration.ZERO, step % HOT == 0 ? LONGEST_HEATING : Duration.ZERO);
      return sums.toIntArray()[1] == launches.get() * step;
    }
  }

  /** Launches one kernel over and over, with the arguments and result of {@link #programs}. */
  public static boolean launches(Device device, int count, IntConsumer stageDone) {
    Kernel kernel = device.compile(ADD, define("STEP", 1)).kernel();
    try (Buffer sums = device.buffer(Scalar.INT, 16)) {
      for (int done = 1; done <= count; done++) {
        kernel.launch(Range.of(16), sums);
        if (endsAStage(done, count)) {
          device.finish();
          stageDone.accept(done);
        }
      }
      return sums.toIntArray()[1] == count;
    }
  }

  private static boolean endsAStage(int done, int count) {
    return (long) done * STAGES % count < STAGES;
  }
}
