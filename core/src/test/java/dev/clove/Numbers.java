package dev.clove;

import java.lang.foreign.MemorySegment;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;

/** Values of any scalar type, each held as its bits in the low end of a long. */
public final class Numbers {
  public static final List<Scalar> INTEGERS =
      Arrays.stream(Scalar.values()).filter(type -> !type.isFloatingPoint()).toList();

  private Numbers() {}

  public static int bits(Scalar type) {
    return 8 * (int) type.bytes();
  }

  public static BigInteger min(Scalar type) {
    return type.isUnsigned() ? BigInteger.ZERO : BigInteger.ONE.shiftLeft(bits(type) - 1).negate();
  }

  public static BigInteger max(Scalar type) {
    return min(type).add(BigInteger.ONE.shiftLeft(bits(type))).subtract(BigInteger.ONE);
  }

  public static long wrap(Scalar type, BigInteger value) {
    return value.longValue() & (-1L >>> (64 - bits(type)));
  }

  public static BigInteger saturate(Scalar type, BigInteger value) {
    return value.max(min(type)).min(max(type));
  }

  /** The integer that the low bits are in that type. */
  public static BigInteger integer(Scalar type, long bits) {
    int spare = 64 - bits(type);
    return type.isUnsigned()
        ? new BigInteger(Long.toUnsignedString(bits << spare >>> spare))
        : BigInteger.valueOf(bits << spare >> spare);
  }

  public static double real(Scalar type, long bits) {
    return switch (type) {
      case HALF -> Float.float16ToFloat((short) bits);
      case FLOAT -> Float.intBitsToFloat((int) bits);
      default -> Double.longBitsToDouble(bits);
    };
  }

  /** The bits of a value that the type holds exactly. */
  public static long ofReal(Scalar type, double value) {
    return switch (type) {
      case HALF -> Short.toUnsignedLong(Float.floatToFloat16((float) value));
      case FLOAT -> Integer.toUnsignedLong(Float.floatToIntBits((float) value));
      default -> Double.doubleToLongBits(value);
    };
  }

  /** A number that is not zero, rounded as IEEE 754 rounds to a floating-point type. */
  public static long round(Scalar type, BigDecimal value, RoundingMode mode) {
    int precision = type == Scalar.HALF ? 11 : type == Scalar.FLOAT ? 24 : 53;
    int maxExponent = (1 << (bits(type) - precision - 1)) - 1;
    int exponent = Math.getExponent(value.doubleValue());
    if (value.abs().compareTo(new BigDecimal(Math.scalb(1.0, exponent))) < 0) {
      exponent--;
    }
    double unit = Math.scalb(1.0, Math.max(exponent, 1 - maxExponent) - precision + 1);
    double magnitude = value.divide(new BigDecimal(unit), 0, mode).abs().doubleValue() * unit;
    double largest = Math.scalb(2 - Math.scalb(1.0, 1 - precision), maxExponent);
    if (magnitude > largest) {
      RoundingMode outwards = value.signum() > 0 ? RoundingMode.CEILING : RoundingMode.FLOOR;
      magnitude =
          mode == RoundingMode.HALF_EVEN || mode == outwards ? Double.POSITIVE_INFINITY : largest;
    }
    return ofReal(type, Math.copySign(magnitude, value.signum()));
  }

  /** Text that differs where the values do: all NaNs are alike, and the two zeros are not. */
  public static String text(Scalar type, long bits) {
    return type.isFloatingPoint()
        ? Double.toHexString(real(type, bits))
        : integer(type, bits).toString();
  }

  public static boolean same(Scalar type, long a, long b) {
    return a == b || text(type, a).equals(text(type, b));
  }

  public static Buffer buffer(Device device, Scalar type, long[] values) {
    var bytes = new byte[values.length * (int) type.bytes()];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) (values[i / (int) type.bytes()] >> (8 * (i % type.bytes())));
    }
    return device.buffer(type, MemorySegment.ofArray(bytes));
  }

  public static long[] read(Buffer buffer) {
    var bytes = new byte[(int) buffer.bytes()];
    buffer.read(MemorySegment.ofArray(bytes));
    long[] values = new long[(int) buffer.length()];
    int size = (int) buffer.type().bytes();
    for (int i = 0; i < bytes.length; i++) {
      values[i / size] |= Byte.toUnsignedLong(bytes[i]) << (8 * (i % size));
    }
    return values;
  }

  /** The values, repeated from the start until they fill whole vectors of every width. */
  public static long[] padded(long[] values) {
    long[] more = new long[Math.ceilDiv(values.length, 48) * 48];
    Arrays.setAll(more, i -> values[i % values.length]);
    return more;
  }
}
