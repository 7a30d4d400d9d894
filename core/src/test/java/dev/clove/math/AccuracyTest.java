package dev.clove.math;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

import dev.clove.Buffer;
import dev.clove.Device;
import dev.clove.DeviceChoice;
import dev.clove.Explanation.Path;
import dev.clove.Kernel;
import dev.clove.Range;
import dev.clove.Source;
import dev.clove.math.Inputs.Point;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Measures the error of each math built-in, and compares the bits of the vector and scalar paths.
 * With {@code -Dclove.math.samples=N} it takes that many arguments a function and prints the worst.
 */
@Tag("slow")
class AccuracyTest {
  private static final Integer REQUESTED = Integer.getInteger("clove.math.samples");
  private static final int SAMPLES = REQUESTED == null ? 1200 : Math.max(REQUESTED, 1200);

  static Stream<Arguments> families() {
    return Stream.of(Family.values())
        .flatMap(family -> Stream.of(Precision.values()).map(type -> Arguments.of(family, type)));
  }

  @ParameterizedTest
  @MethodSource("families")
  void errorsAreWithinTheBoundsOnBothPaths(Family family, Precision precision) {
    List<MathFunction> functions = family.functions(precision);
    List<Point> points =
        functions.stream()
            .flatMap(f -> Inputs.of(f.domain(), precision, SAMPLES).stream())
            .toList();
    double[] vector = run(functions, precision, points, Path.VECTOR);
    double[] scalar = run(functions, precision, points, Path.SCALAR);
    assertSoftly(
        softly -> {
          for (int f = 0; f < functions.size(); f++) {
            MathFunction function = functions.get(f);
            int start = f * SAMPLES;
            int end = start + SAMPLES;
            int differs = Arrays.mismatch(vector, start, end, scalar, start, end);
            softly
                .assertThat(differs < 0 ? null : points.get(start + differs))
                .as("where the paths differ in %s", function)
                .isNull();
            double[] errors =
                IntStream.range(start, end)
                    .mapToDouble(i -> function.error(precision, points.get(i), vector[i]))
                    .toArray();
            int worst =
                IntStream.range(0, SAMPLES).reduce(0, (a, b) -> errors[b] > errors[a] ? b : a);
            softly
                .assertThat(errors[worst])
                .as(
                    "ulps of %s = %s at %s",
                    function, vector[start + worst], points.get(start + worst))
                .isLessThanOrEqualTo(function.bound());
            if (REQUESTED != null) {
              System.out.printf("%-6s %-30s %.2f%n", precision.type, function, errors[worst]);
            }
          }
        });
  }

  /** Each function has its own run of {@link #SAMPLES} points. */
  private static double[] run(
      List<MathFunction> functions, Precision precision, List<Point> points, Path path) {
    StringBuilder source = new StringBuilder("typedef " + precision.type + " T;\n");
    source.append("kernel void f(global T *out, global T *xs, global T *ys, global int *ns) {\n");
    for (int f = 0; f < functions.size(); f++) {
      source.append(
          """
          {
            size_t i = get_global_id(0) + %s;
            T x = xs[i], y = ys[i], part;
            int n = ns[i], count;
            out[i] = (%s);
          }
          """
              .formatted(f * SAMPLES, functions.get(f).call()));
    }
    source.append("}\n");
    try (Device device =
            Device.open(
                DeviceChoice.named("cpu").withVectorisation(path == Path.VECTOR).withTiers(false));
        Buffer out = precision.buffer(device, new double[points.size()]);
        Buffer xs = precision.buffer(device, points.stream().mapToDouble(Point::x).toArray());
        Buffer ys = precision.buffer(device, points.stream().mapToDouble(Point::y).toArray());
        Buffer ns = device.buffer(points.stream().mapToInt(point -> (int) point.y()).toArray())) {
      Kernel kernel = device.compile(Source.of(source.toString())).kernel();
      kernel.launch(Range.of(SAMPLES), out, xs, ys, ns);
      assertThat(kernel.explain(Range.of(SAMPLES)).path()).isEqualTo(path);
      return precision.read(out);
    }
  }
}
