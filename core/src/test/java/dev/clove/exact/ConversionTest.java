package dev.clove.exact;

import static dev.clove.Scalar.DOUBLE;
import static dev.clove.Scalar.FLOAT;
import static dev.clove.Scalar.HALF;

import dev.clove.Numbers;
import dev.clove.Scalar;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every conversion, in every rounding mode, at the values where it is easy to get wrong. */
class ConversionTest {
  private static final List<String> MODES = List.of("", "_rte", "_rtz", "_rtp", "_rtn");
  private static final int[] POWERS = {
    0, 1, 7, 8, 11, 15, 16, 22, 23, 24, 25, 31, 32, 51, 52, 53, 54, 62, 63, 64
  };

  @ParameterizedTest
  @CsvSource({
    "CHAR, 1", "UCHAR, 1", "SHORT, 1", "USHORT, 1", "INT, 1", "UINT, 1", "LONG, 1", "ULONG, 1",
        "FLOAT, 1", "DOUBLE, 1",
    "CHAR, 4", "UCHAR, 3", "SHORT, 2", "USHORT, 4", "INT, 3", "UINT, 4", "LONG, 2", "ULONG, 2",
        "FLOAT, 4", "DOUBLE, 2",
    "HALF, 1", "HALF, 4"
  })
  void convertsToEveryType(Scalar from, int width) {
    var table =
        new Table(
            from, width, List.of(from.isFloatingPoint() ? realEdges(from) : integerEdges(from)));
    for (Scalar to : Stream.concat(Numbers.INTEGERS.stream(), Stream.of(FLOAT, DOUBLE)).toList()) {
      for (String mode : MODES) {
        String name = "convert_" + to + table.suffix();
        table.expression(to, name + mode + "(a)", row -> convert(from, row[0], to, mode, false));
        if (!to.isFloatingPoint()) {
          table.expression(
              to, name + "_sat" + mode + "(a)", row -> convert(from, row[0], to, mode, true));
        }
      }
      if (width == 1) {
        table.expression(to, "(" + to + ")a", row -> convert(from, row[0], to, "", false));
      }
    }
    table.check();
  }

  @ParameterizedTest
  @CsvSource({"FLOAT, 1", "FLOAT, 4", "DOUBLE, 1", "DOUBLE, 3"})
  void storesHalves(Scalar from, int width) {
    var table = new Table(from, width, List.of(halfEdges(from)));
    for (String mode : MODES) {
      table.statement(
          HALF,
          "vstore_half" + table.suffix() + mode + "(a, item, $)",
          row -> convert(from, row[0], HALF, mode, false));
    }
    table.check();
  }

  @ParameterizedTest
  @CsvSource({
    "CHAR, 1",
    "UCHAR, 4",
    "SHORT, 2",
    "USHORT, 1",
    "INT, 1",
    "UINT, 3",
    "LONG, 1",
    "ULONG, 2",
    "HALF, 2",
    "FLOAT, 1",
    "FLOAT, 4",
    "DOUBLE, 1",
    "DOUBLE, 2"
  })
  void convertsToHalves(Scalar from, int width) {
    var table =
        new Table(
            from, width, List.of(from.isFloatingPoint() ? halfEdges(from) : integerEdges(from)));
    for (String mode : MODES) {
      table.expression(
          HALF,
          "convert_half" + table.suffix() + mode + "(a)",
          row -> convert(from, row[0], HALF, mode, false));
    }
    table.expression(
        FLOAT,
        "convert_float%1$s(convert_half%1$s(a))".formatted(table.suffix()),
        row ->
            convert(HALF, convert(from, row[0], HALF, "", false).orElseThrow(), FLOAT, "", false));
    table.check();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4})
  void loadsEveryHalf(int width) {
    var table = new Table(HALF, width, List.of(LongStream.range(0, 1 << 16).toArray()));
    table.expression(
        FLOAT,
        "vload_half" + table.suffix() + "(item, all_a)",
        row -> OptionalLong.of(Numbers.ofReal(FLOAT, Numbers.real(HALF, row[0]))));
    table.check();
  }

  /** Empty where a real number does not fit an integer, which is left to the implementation. */
  private static OptionalLong convert(
      Scalar from, long bits, Scalar to, String suffix, boolean saturated) {
    RoundingMode mode =
        switch (suffix) {
          case "_rte" -> RoundingMode.HALF_EVEN;
          case "_rtz" -> RoundingMode.DOWN;
          case "_rtp" -> RoundingMode.CEILING;
          case "_rtn" -> RoundingMode.FLOOR;
          default -> to.isFloatingPoint() ? RoundingMode.HALF_EVEN : RoundingMode.DOWN;
        };
    double rough =
        from.isFloatingPoint()
            ? Numbers.real(from, bits)
            : Numbers.integer(from, bits).doubleValue();
    if (to.isFloatingPoint() && (rough == 0 || !Double.isFinite(rough))) {
      return OptionalLong.of(Numbers.ofReal(to, rough));
    }
    if (!Double.isFinite(rough)) {
      BigInteger limit =
          Double.isNaN(rough) ? BigInteger.ZERO : rough > 0 ? Numbers.max(to) : Numbers.min(to);
      return saturated ? OptionalLong.of(Numbers.wrap(to, limit)) : OptionalLong.empty();
    }
    BigDecimal value =
        from.isFloatingPoint()
            ? new BigDecimal(rough)
            : new BigDecimal(Numbers.integer(from, bits));
    if (to.isFloatingPoint()) {
      return OptionalLong.of(Numbers.round(to, value, mode));
    }
    BigInteger whole = value.setScale(0, mode).toBigIntegerExact();
    BigInteger limited = Numbers.saturate(to, whole);
    return saturated || whole.equals(limited) || !from.isFloatingPoint()
        ? OptionalLong.of(Numbers.wrap(to, saturated ? limited : whole))
        : OptionalLong.empty();
  }

  /**
   * Powers of two, the ties of half, float and double on either side of them, and their neighbours.
   */
  private static long[] integerEdges(Scalar type) {
    var centres = new ArrayList<BigInteger>();
    for (int power : POWERS) {
      BigInteger base = BigInteger.ONE.shiftLeft(power);
      centres.add(base);
      for (int precision : new int[] {11, 24, 53}) {
        BigInteger tie = base.shiftRight(precision);
        centres.addAll(
            List.of(
                base.add(tie),
                base.add(tie.multiply(BigInteger.valueOf(3))),
                base.subtract(tie.shiftRight(1))));
      }
    }
    return centres.stream()
        .flatMap(
            centre ->
                Stream.of(centre.subtract(BigInteger.ONE), centre, centre.add(BigInteger.ONE)))
        .flatMap(value -> Stream.of(value, value.negate()))
        .mapToLong(value -> Numbers.wrap(type, value))
        .distinct()
        .toArray();
  }

  private static long[] realEdges(Scalar type) {
    DoubleStream limits =
        Arrays.stream(POWERS)
            .mapToDouble(power -> Math.scalb(1.0, power))
            .flatMap(x -> DoubleStream.of(x - 1.5, x - 1, x - 0.5, x, x + 0.5, x + 1));
    DoubleStream ofFloat =
        DoubleStream.of(
            0x1p-150,
            0x1p-149,
            0x1.8p-149,
            0x1.fffffep-127,
            0x1p-126,
            0x1.000001p0,
            0x1.000003p0,
            0x1.fffffep127,
            0x1.ffffffp127,
            0x1p128,
            0.1,
            1e300,
            Double.MAX_VALUE);
    return around(type, DoubleStream.concat(limits, ofFloat));
  }

  /** Halves from every binade, and the ties between each and the next. */
  private static long[] halfEdges(Scalar type) {
    DoubleStream halves =
        LongStream.range(0, 31)
            .flatMap(
                exponent ->
                    LongStream.of(0, 1, 0x2aa, 0x3ff).map(fraction -> exponent << 10 | fraction))
            .boxed()
            .flatMapToDouble(
                bits -> {
                  double x = Numbers.real(HALF, bits);
                  return DoubleStream.of(
                      x, (x + Math.min(Numbers.real(HALF, bits + 1), 65536)) / 2);
                });
    return around(type, DoubleStream.concat(halves, DoubleStream.of(1e-30, 65536, 1e30)));
  }

  /** The magnitudes and infinity with both signs and both neighbours, among which is a NaN. */
  private static long[] around(Scalar type, DoubleStream magnitudes) {
    long sign = 1L << (Numbers.bits(type) - 1);
    return DoubleStream.concat(magnitudes, DoubleStream.of(Double.POSITIVE_INFINITY, Double.NaN))
        .mapToLong(x -> Numbers.ofReal(type, Math.abs(x)))
        .flatMap(bits -> LongStream.of(Math.max(bits - 1, 0), bits, bits + 1))
        .flatMap(bits -> LongStream.of(bits, bits | sign))
        .distinct()
        .toArray();
  }
}
