package dev.clove.stencil;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.clove.Device;
import dev.clove.Scalar;
import dev.clove.formats.HostArray;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The 2-norm is right wherever its type holds it, whether or not that holds the squares. */
class NormTest {
  private static final int ROWS = 19;
  private static final int COLUMNS = 100;

  @ParameterizedTest
  @CsvSource({
    "cpu, FLOAT, 120, 1",
    "cpu, DOUBLE, 1016, 4",
    "check, FLOAT, 120, 40",
    "driver, FLOAT, 120, 1",
    "driver, DOUBLE, 1016, 4"
  })
  void atEveryMagnitude(String name, Scalar type, int reach, int stride) {
    double[] unit =
        new Random(1).doubles(ROWS * COLUMNS, -1, 1).map(value -> (float) value).toArray();
    // Work-items then differ in whether their squares are in range.
    Arrays.setAll(unit, cell -> Math.scalb(unit[cell], -(cell % COLUMNS % 7)));
    double norm = Math.sqrt(Arrays.stream(unit).map(value -> value * value).sum());
    try (Device device = name.equals("driver") ? Devices.driver() : Device.open(name);
        Grid u = Grid.zeros(device, type, ROWS, COLUMNS);
        var compiled = Stencil.parse("e = norm2(u)").compile(Map.of("u", u))) {
      for (int exponent = 20 - reach; exponent <= reach; exponent += stride) {
        double scale = Math.scalb(1.0, exponent);
        assertThat(normOf(compiled, u, Arrays.stream(unit).map(value -> value * scale).toArray()))
            .as("at 2^%s", exponent)
            .isCloseTo(norm * scale, withinPercentage(type == Scalar.FLOAT ? 1e-4 : 1e-12));
      }
      var cells = new double[unit.length];
      assertThat(Double.doubleToLongBits(normOf(compiled, u, cells))).isZero();
      cells[3] = Double.NEGATIVE_INFINITY;
      assertThat(normOf(compiled, u, cells)).isEqualTo(Double.POSITIVE_INFINITY);
      cells[1000] = Double.NaN;
      assertThat(normOf(compiled, u, cells)).isNaN();
    }
  }

  private static double normOf(CompiledStencil compiled, Grid u, double[] cells) {
    u.write(HostArray.of(cells, ROWS, COLUMNS));
    compiled.step();
    return compiled.result("e");
  }
}
