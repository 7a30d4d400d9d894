package dev.clove.exact;

import static dev.clove.Scalar.HALF;
import static dev.clove.Scalar.INT;
import static dev.clove.Scalar.SHORT;
import static dev.clove.Scalar.USHORT;

import dev.clove.Numbers;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.SplittableRandom;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The operators and built-ins of {@code cl_khr_fp16}. {@link ConversionTest} has its casts. */
class HalfTest {
  private static final long[] EVERY = LongStream.range(0, 1 << 16).toArray();

  private static final long[] EDGES =
      LongStream.of(
              0, 1, 2, 3, 0x3ff, 0x400, 0x401, 0x1000, 0x1001, 0x3800, 0x3bff, 0x3c00, 0x3c01,
              0x3e00, 0x4200, 0x4c00, 0x6800, 0x7bff, 0x7c00, 0x7c01, 0x7e00)
          .flatMap(bits -> LongStream.of(bits, bits | 0x8000))
          .toArray();

  @Test
  void exactFunctionsOfEveryHalf() {
    var table = new Table(HALF, 1, List.of(EVERY));
    Map.<String, DoubleUnaryOperator>of(
            "sqrt(a)",
            Math::sqrt,
            "rint(a)",
            Math::rint,
            "floor(a)",
            Math::floor,
            "a * a - a",
            x -> rounded(x * x) - x,
            "1 / a",
            x -> 1 / x,
            "ldexp(a, -9)",
            x -> Math.scalb(x, -9))
        .forEach(
            (text, exact) ->
                table.expression(HALF, text, row -> half(exact.applyAsDouble(real(row[0])))));
    table.expression(USHORT, "as_ushort(a)", row -> OptionalLong.of(row[0]));
    table.expression(USHORT, "as_ushort(-a)", row -> OptionalLong.of(row[0] ^ 0x8000));
    table.expression(USHORT, "as_ushort(fabs(a))", row -> OptionalLong.of(row[0] & 0x7fff));
    table.expression(INT, "!a", row -> OptionalLong.of(real(row[0]) == 0 ? 1 : 0));
    table.check();
  }

  /** A float's error can only show where the exact value is all but a tie between halves. */
  @Test
  void mathRoundsToTheNearestAwayFromTies() {
    var table =
        new Table(HALF, 1, List.of(LongStream.range(0, 1 << 13).map(i -> 8 * i + i % 7).toArray()));
    Map.<String, DoubleUnaryOperator>of(
            "exp(a)", StrictMath::exp,
            "log(a)", StrictMath::log,
            "sin(a)", StrictMath::sin,
            "atan(a)", StrictMath::atan,
            "rsqrt(a)", x -> 1 / Math.sqrt(x),
            "pown(a, 3)", x -> x * x * x,
            "degrees(a)", Math::toDegrees,
            "length((half2)(a))", x -> Math.hypot(x, x))
        .forEach(
            (text, reference) ->
                table.expression(
                    HALF,
                    text,
                    row -> {
                      double value = reference.applyAsDouble(real(row[0]));
                      OptionalLong low = half(value * (1 - 1e-5));
                      return low.equals(half(value * (1 + 1e-5))) ? low : OptionalLong.empty();
                    }));
    table.check();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void operatorsRoundOnce(int width) {
    var table = new Table(HALF, width, operands());
    Map.<String, DoubleBinaryOperator>of(
            "a + b", (x, y) -> x + y,
            "a - b", (x, y) -> x - y,
            "a * b", (x, y) -> x * y,
            "a / b", (x, y) -> x / y,
            "(a + b) * b", (x, y) -> rounded(x + y) * y,
            "fdim(a, b)", (x, y) -> x <= y ? 0 : x - y)
        .forEach(
            (text, exact) ->
                table.expression(
                    HALF, text, row -> half(exact.applyAsDouble(real(row[0]), real(row[1])))));
    table.expression(HALF, "fma(a, b, c)", HalfTest::fma);
    table.check();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4})
  void functionsOfTheRepresentation(int width) {
    var table = new Table(HALF, width, operands());
    Map.<String, Predicate<long[]>>of(
            "a < b", row -> real(row[0]) < real(row[1]),
            "a != b", row -> real(row[0]) != real(row[1]),
            "a && b", row -> real(row[0]) != 0 && real(row[1]) != 0,
            "isgreaterequal(a, b)", row -> real(row[0]) >= real(row[1]),
            "isnan(a)", row -> Double.isNaN(real(row[0])),
            "isnormal(a)", row -> (row[0] & 0x7c00) != 0 && (row[0] & 0x7c00) != 0x7c00,
            "signbit(a)", row -> row[0] >= 0x8000)
        .forEach(
            (text, holds) ->
                table.expression(
                    width == 1 ? INT : SHORT,
                    text,
                    row -> OptionalLong.of(!holds.test(row) ? 0 : width == 1 ? 1 : 0xffff)));
    String bits = "as_ushort" + table.suffix();
    table.expression(
        USHORT,
        bits + "(copysign(a, b))",
        row -> OptionalLong.of((row[0] & 0x7fff) | (row[1] & 0x8000)));
    table.expression(
        USHORT,
        bits + "(select(a, b, (short" + table.suffix() + ")signbit(c)))",
        row -> OptionalLong.of(row[2] >= 0x8000 ? row[1] : row[0]));
    table.expression(HALF, "nan(" + bits + "(a))", _ -> half(Double.NaN));
    table.expression(HALF, "nextafter(a, b)", HalfTest::nextAfter);
    table.expression(
        HALF,
        "({ half%s whole; modf(a, &whole); whole; })".formatted(table.suffix()),
        row -> half(Math.copySign(Math.floor(Math.abs(real(row[0]))), real(row[0]))));
    table.expression(
        HALF,
        "({ half%s whole; fract(a, &whole); })".formatted(table.suffix()),
        row -> {
          double x = real(row[0]);
          return half(
              x == 0 || Double.isInfinite(x)
                  ? Math.copySign(0, x)
                  : Math.min(x - Math.floor(x), 0x1.ffcp-1));
        });
    table.check();
  }

  /** Every pair of edges, then products that are ties with a tiny addend, then any bits. */
  private static List<long[]> operands() {
    var random = new SplittableRandom(16);
    var rows = new ArrayList<long[]>();
    for (long a : EDGES) {
      for (long b : EDGES) {
        rows.add(new long[] {a, b, EDGES[random.nextInt(EDGES.length)]});
      }
    }
    for (long odd = 0x5001; odd < 0x5100; odd += 2) {
      rows.add(new long[] {odd, 0x3e00, 1});
      rows.add(new long[] {odd, 0x3e00, 0x8001});
    }
    while (rows.size() < 6000) {
      rows.add(random.longs(3, 0, 1 << 16).toArray());
    }
    var columns = new long[3][];
    Arrays.setAll(columns, i -> rows.stream().mapToLong(row -> row[i]).toArray());
    return List.of(columns);
  }

  private static OptionalLong fma(long[] row) {
    double product = real(row[0]) * real(row[1]);
    double rough = product + real(row[2]);
    if (rough == 0 || !Double.isFinite(rough)) {
      return half(rough);
    }
    BigDecimal exact = new BigDecimal(product).add(new BigDecimal(real(row[2])));
    return OptionalLong.of(Numbers.round(HALF, exact, RoundingMode.HALF_EVEN));
  }

  private static OptionalLong nextAfter(long[] row) {
    double x = real(row[0]);
    double y = real(row[1]);
    if (x == y || Double.isNaN(x) || Double.isNaN(y)) {
      return half(x == y ? y : Double.NaN);
    }
    if (Double.isInfinite(x)) {
      return half(Math.copySign(65504, x));
    }
    BigDecimal nudged = new BigDecimal(x + (x < y ? 0x1p-30 : -0x1p-30));
    return OptionalLong.of(
        Numbers.round(HALF, nudged, x < y ? RoundingMode.CEILING : RoundingMode.FLOOR));
  }

  private static double real(long bits) {
    return Numbers.real(HALF, bits);
  }

  private static double rounded(double value) {
    return real(Numbers.ofReal(HALF, value));
  }

  private static OptionalLong half(double value) {
    return OptionalLong.of(Numbers.ofReal(HALF, value));
  }
}
