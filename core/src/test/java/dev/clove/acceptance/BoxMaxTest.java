package dev.clove.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clove.Device;
import dev.clove.Program;
import dev.clove.Range;
import dev.clove.Scalar;
import dev.clove.TestDevices;
import dev.clove.TestDevices.Target;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

@ParameterizedClass
@MethodSource(TestDevices.ALL)
record BoxMaxTest(Target target) {
  @ParameterizedTest
  @CsvSource({"1, 1, 0, true", "37, 11, 2, true", "301, 5, 7, true", "53, 3, 1, false"})
  void twoPassesGiveTheMaximumOfASquare(int width, int height, int radius, boolean grouped) {
    Device device = target.shared();
    Program program = SharedKernels.compile(device, "box-max.cl.h");
    int rows = height + 2 * radius;
    int stride = width + 2 * radius;
    var random = new Random(width);
    var pixels = new float[4 * rows * stride];
    for (int index = 0; index < pixels.length; index++) {
      // The last channel is never positive, so it shows where the kernel starts from.
      pixels[index] = random.nextFloat() - (index % 4 == 3 ? 1 : 0.6f);
    }
    try (var in = device.buffer(pixels);
        var between = device.buffer(Scalar.FLOAT.vector(4), (long) rows * width);
        var out = device.buffer(Scalar.FLOAT.vector(4), (long) height * width)) {
      program
          .kernel("kernel_max_hor")
          .launch(range(rows, width, grouped), in, between, width, radius);
      program
          .kernel("kernel_max_ver")
          .launch(range(height, width, grouped), between, out, width, radius);
      assertThat(out.toFloatArray()).isEqualTo(maxima(pixels, width, height, radius));
    }
  }

  private static Range range(int rows, int width, boolean grouped) {
    return grouped
        ? Range.of(rows, Math.ceilDiv(width, 256) * 256L).withLocal(1, 256)
        : Range.of(rows, width);
  }

  private static float[] maxima(float[] pixels, int width, int height, int radius) {
    var maxima = new float[4 * width * height];
    for (int index = 0; index < maxima.length; index++) {
      int left = index / 4 % width;
      int top = index / 4 / width;
      maxima[index] = Float.MIN_NORMAL;
      for (int y = top; y <= top + 2 * radius; y++) {
        for (int x = left; x <= left + 2 * radius; x++) {
          maxima[index] =
              Math.max(maxima[index], pixels[4 * (y * (width + 2 * radius) + x) + index % 4]);
        }
      }
    }
    return maxima;
  }
}
