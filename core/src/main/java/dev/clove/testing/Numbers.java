package dev.clove.testing;

import dev.clove.Scalar;
import dev.clove.compiler.runtime.Halves;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Locale;
import java.util.regex.Pattern;

/** Scalars as their bits in a long: sign-extended for signed integers, else zero-extended. */
final class Numbers {
  private static final Pattern INTEGER =
      Pattern.compile("[-+]?(0x[0-9a-f]{1,64}|0[0-7]{0,64}|[1-9][0-9]{0,64})");

  private Numbers() {}

  /** Reads a number and converts it as C does, so an integer that is too large wraps. */
  static long parse(Scalar type, String word) {
    if (type.isFloatingPoint()) {
      double value = real(word);
      return switch (type) {
        case HALF -> Short.toUnsignedLong(Halves.nearest(value));
        case FLOAT -> Integer.toUnsignedLong(Float.floatToRawIntBits((float) value));
        default -> Double.doubleToRawLongBits(value);
      };
    }
    return extend(type, integer(word).longValue());
  }

  private static BigInteger integer(String word) {
    String text = word.toLowerCase(Locale.ROOT);
    if (!INTEGER.matcher(text).matches()) {
      throw new IllegalArgumentException("expected an integer, not '" + word + "'");
    }
    if (text.contains("0x")) {
      return new BigInteger(text.replace("0x", ""), 16);
    }
    return new BigInteger(text, text.charAt(text.charAt(0) < '0' ? 1 : 0) == '0' ? 8 : 10);
  }

  static double real(String word) {
    String text = word.toLowerCase(Locale.ROOT);
    double sign = text.startsWith("-") ? -1 : 1;
    try {
      return switch (text.startsWith("-") || text.startsWith("+") ? text.substring(1) : text) {
        case "nan" -> Math.copySign(Double.NaN, sign);
        case "inf", "infinity" -> sign * Double.POSITIVE_INFINITY;
        default ->
            Double.parseDouble(text.contains("x") && !text.contains("p") ? text + "p0" : text);
      };
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException("expected a number, not '" + word + "'", e);
    }
  }

  private static long extend(Scalar type, long bits) {
    int spare = 64 - 8 * (int) type.bytes();
    return type.isUnsigned() || type.isFloatingPoint()
        ? (bits << spare) >>> spare
        : (bits << spare) >> spare;
  }

  static long get(Scalar type, ByteBuffer bytes, int offset) {
    return extend(
        type,
        switch ((int) type.bytes()) {
          case 1 -> bytes.get(offset);
          case 2 -> bytes.getShort(offset);
          case 4 -> bytes.getInt(offset);
          default -> bytes.getLong(offset);
        });
  }

  static void put(Scalar type, ByteBuffer bytes, int offset, long bits) {
    switch ((int) type.bytes()) {
      case 1 -> bytes.put(offset, (byte) bits);
      case 2 -> bytes.putShort(offset, (short) bits);
      case 4 -> bytes.putInt(offset, (int) bits);
      default -> bytes.putLong(offset, bits);
    }
  }

  static double toDouble(Scalar type, long bits) {
    return switch (type) {
      case HALF -> Float.float16ToFloat((short) bits);
      case FLOAT -> Float.intBitsToFloat((int) bits);
      default -> Double.longBitsToDouble(bits);
    };
  }

  /** How many values of the type one must step through from one number to the other. */
  static BigInteger steps(Scalar type, long one, long other) {
    return rank(type, one).subtract(rank(type, other)).abs();
  }

  private static BigInteger rank(Scalar type, long bits) {
    if (!type.isFloatingPoint()) {
      return new BigInteger(show(type, bits));
    }
    long sign = 1L << (8 * type.bytes() - 1);
    return BigInteger.valueOf((bits & sign) == 0 ? bits : -(bits & ~sign));
  }

  static String show(Scalar type, long bits) {
    return switch (type) {
      case HALF, FLOAT -> spell(Float.toString((float) toDouble(type, bits)));
      case DOUBLE -> spell(Double.toString(toDouble(type, bits)));
      case ULONG -> Long.toUnsignedString(bits);
      default -> Long.toString(bits);
    };
  }

  private static String spell(String real) {
    return real.replace("Infinity", "inf").toLowerCase(Locale.ROOT);
  }
}
