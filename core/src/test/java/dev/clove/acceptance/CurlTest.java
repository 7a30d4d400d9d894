package dev.clove.acceptance;

import static dev.clove.BuildOption.define;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.clove.Device;
import dev.clove.Kernel;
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
record CurlTest(Target target) {
  @ParameterizedTest
  @CsvSource({"2, 2, 2, 0", "5, 7, 3, 23", "3, 4, 37, 0", "4, 3, 64, 256"})
  void takesThePeriodicCurlOfAComplexField(int sizeX, int sizeY, int sizeZ, int idleItems) {
    Device device = target.shared();
    assumeTrue(device.info().supportsDoubles(), "the device has no doubles");
    Kernel kernel =
        SharedKernels.compile(
                device,
                "fdfd_curl.cl",
                define("SX", sizeX),
                define("SY", sizeY),
                define("SZ", sizeZ))
            .kernel();
    int cells = sizeX * sizeY * sizeZ;
    var field =
        new Field(
            new int[] {sizeX, sizeY, sizeZ},
            new Random(cells).doubles(6L * cells, -1, 1).toArray());
    try (var electric = device.buffer(field.values());
        var magnetic = device.buffer(Scalar.DOUBLE.vector(2), 3L * cells)) {
      kernel.launch(Range.of((long) cells + idleItems), electric, magnetic);
      assertThat(magnetic.toDoubleArray()).isEqualTo(field.curl());
    }
  }

  /** Values by component, x, y, z and then real or imaginary part. */
  private record Field(int[] shape, double[] values) {
    double[] curl() {
      var curl = new double[values.length];
      for (int index = 0; index < curl.length; index++) {
        int cell = index / 2;
        int[] at = {
          cell / shape[2] / shape[1] % shape[0], cell / shape[2] % shape[1], cell % shape[2]
        };
        int component = cell / (shape[0] * shape[1] * shape[2]);
        int next = (component + 1) % 3;
        int last = (component + 2) % 3;
        curl[index] = difference(last, next, at, index % 2) - difference(next, last, at, index % 2);
      }
      return curl;
    }

    private double difference(int component, int axis, int[] at, int part) {
      int[] ahead = at.clone();
      ahead[axis] = (at[axis] + 1) % shape[axis];
      return value(component, ahead, part) - value(component, at, part);
    }

    private double value(int component, int[] at, int part) {
      return values[
          2 * (((component * shape[0] + at[0]) * shape[1] + at[1]) * shape[2] + at[2]) + part];
    }
  }
}
