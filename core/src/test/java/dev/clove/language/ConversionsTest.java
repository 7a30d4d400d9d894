package dev.clove.language;

import dev.clove.Numbers;
import dev.clove.Scalar;
import dev.clove.TestDevices.Target;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every conversion, in every rounding mode, against exact arithmetic. */
class ConversionsTest {
  private static final List<Scalar> REALS = List.of(Scalar.FLOAT, Scalar.DOUBLE);
  private static final Map<String, RoundingMode> MODES =
      Map.of(
          "_rte",
          RoundingMode.HALF_EVEN,
          "_rtz",
          RoundingMode.DOWN,
          "_rtp",
          RoundingMode.CEILING,
          "_rtn",
          RoundingMode.FLOOR);
  private static final List<String> SUFFIXES = List.of("", "_rte", "_rtz", "_rtp", "_rtn");

  @ParameterizedTest
  @CsvSource({"CPU_VECTOR, 1", "CPU_SCALAR, 1", "CPU_VECTOR, 2"})
  void everyPairOfTypesConvertsExactly(Target target, int width) {
    for (Scalar from : Stream.concat(Numbers.INTEGERS.stream(), REALS.stream()).toList()) {
      Table table = new Table(from, width);
      for (String suffix : SUFFIXES) {
        RoundingMode toWhole = MODES.getOrDefault(suffix, RoundingMode.DOWN);
        for (Scalar to : Numbers.INTEGERS) {
          String name = "convert_" + to + table.suffix();
          table.expect(
              name + suffix + "(a)", to, row -> toInteger(row[0], from, to, toWhole, false));
          table.expect(
              name + "_sat" + suffix + "(a)",
              to,
              row -> toInteger(row[0], from, to, toWhole, true));
        }
        RoundingMode mode = MODES.getOrDefault(suffix, RoundingMode.HALF_EVEN);
        for (Scalar to : REALS) {
          table.expect(
              "convert_" + to + table.suffix() + suffix + "(a)",
              to,
              row -> toReal(row[0], from, to, mode));
        }
      }
      table.check(target, edges(from));
    }
  }

  @ParameterizedTest
  @CsvSource({"CPU_VECTOR, 1", "CPU_SCALAR, 3", "CPU_VECTOR, 16"})
  void halvesAreStoredInEveryMode(Target target, int width) {
    for (Scalar from : REALS) {
      Table table = new Table(from, width);
      for (String suffix : SUFFIXES) {
        RoundingMode mode = MODES.getOrDefault(suffix, RoundingMode.HALF_EVEN);
        table.expectStored(
            "vstore_half" + table.suffix() + suffix + "(a, i, out)",
            Scalar.HALF,
            row -> toReal(row[0], from, Scalar.HALF, mode));
      }
      table.check(target, edges(from));
    }
  }

  @ParameterizedTest
  @CsvSource({"CPU_VECTOR, 1", "CPU_SCALAR, 3", "CPU_VECTOR, 8"})
  void everyHalfLoads(Target target, int width) {
    Table table = new Table(Scalar.USHORT, width);
    table.expect(
        "vload_half" + table.suffix() + "(i, (global half *)in)",
        Scalar.FLOAT,
        row -> bits(Numbers.real(Scalar.HALF, row[0]), Scalar.FLOAT));
    table.check(target, IntStream.range(0, 1 << 16).mapToObj(bits -> new long[] {bits}).toList());
  }

  /** Powers of two, the ties beside them at each precision, and the neighbours of both. */
  private static List<long[]> edges(Scalar type) {
    List<BigDecimal> centres = new ArrayList<>();
    for (int exponent :
        new int[] {
          -1074, -150, -149, -126, -25, -24, -15, -14, -1, 0, 1, 7, 8, 15, 16, 24, 25, 31, 32, 53,
          54, 63, 64, 128
        }) {
      BigDecimal power = new BigDecimal(Math.scalb(1.0, exponent));
      for (double step :
          new double[] {
            0, 0.5, -0.5, 0x1p-11, -0x1p-12, 0x3p-11, 0x1p-24, -0x1p-25, 0x3p-24, 0x1p-53, -0x1p-54
          }) {
        centres.add(power.add(power.multiply(new BigDecimal(step))));
      }
      centres.add(power.subtract(new BigDecimal("0.5")));
    }
    LongStream near =
        centres.stream()
            .flatMap(centre -> Stream.of(centre, centre.negate()))
            .mapToLong(
                centre ->
                    type.isFloatingPoint() ? bits(centre.doubleValue(), type) : centre.longValue());
    return LongStream.concat(
            near, LongStream.of(bits(Double.POSITIVE_INFINITY, type), bits(-0.0, type)))
        .flatMap(bits -> LongStream.of(bits - 1, bits, bits + 1))
        .map(bits -> bits & (-1L >>> (64 - Numbers.bits(type))))
        .distinct()
        .mapToObj(bits -> new long[] {bits})
        .toList();
  }

  /** The bits of the nearest number of a floating-point type. */
  private static long bits(double value, Scalar type) {
    return switch (type) {
      case HALF -> Float.floatToFloat16((float) value);
      case FLOAT -> Float.floatToRawIntBits((float) value);
      default -> Double.doubleToRawLongBits(value);
    };
  }

  /** Without saturation an integer wraps, and a real out of range gives what it likes. */
  private static Long toInteger(
      long bits, Scalar from, Scalar to, RoundingMode mode, boolean saturates) {
    double real = from.isFloatingPoint() ? Numbers.real(from, bits) : 0;
    if (Double.isNaN(real)) {
      return saturates ? 0L : null;
    }
    // Whatever is smaller than a quarter rounds as a quarter does.
    double size = Math.signum(real) * Math.clamp(Math.abs(real), 0.25, 1e30);
    BigInteger whole =
        from.isFloatingPoint()
            ? new BigDecimal(size).setScale(0, mode).toBigInteger()
            : Numbers.integer(from, bits);
    BigInteger limited = Numbers.saturate(to, whole);
    if (saturates || whole.equals(limited)) {
      return limited.longValue();
    }
    return from.isFloatingPoint() ? null : whole.longValue();
  }

  private static long toReal(long bits, Scalar from, Scalar to, RoundingMode mode) {
    double near =
        from.isFloatingPoint()
            ? Numbers.real(from, bits)
            : Numbers.integer(from, bits).doubleValue();
    if (near == 0 || !Double.isFinite(near)) {
      return bits(near, to);
    }
    BigDecimal exact =
        from.isFloatingPoint() ? new BigDecimal(near) : new BigDecimal(Numbers.integer(from, bits));
    int fractionBits = to == Scalar.HALF ? 10 : to == Scalar.FLOAT ? 23 : 52;
    int bias = to == Scalar.HALF ? 15 : to == Scalar.FLOAT ? 127 : 1023;
    int exponent =
        from.isFloatingPoint()
            ? Math.getExponent(near)
            : exact.toBigInteger().abs().bitLength() - 1;
    double lastPlace = Math.scalb(1.0, Math.max(exponent, 1 - bias) - fractionBits);
    double size =
        Math.abs(exact.divide(new BigDecimal(lastPlace), 0, mode).doubleValue()) * lastPlace;
    double largest = Math.scalb(2 - Math.scalb(1.0, -fractionBits), bias);
    boolean goesInward =
        mode == RoundingMode.DOWN || mode == (near < 0 ? RoundingMode.CEILING : RoundingMode.FLOOR);
    return bits(Math.copySign(goesInward ? Math.min(size, largest) : size, near), to);
  }
}
