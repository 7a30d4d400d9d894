package dev.clove.formats;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import java.lang.foreign.MemorySegment;

/** Reads, writes and converts single elements, at byte offsets. */
final class Elements {
  private Elements() {}

  static void convert(HostArray source, HostArray target) {
    ElementType from = source.type();
    ElementType to = target.type();
    MemorySegment in = source.data();
    MemorySegment out = target.data();
    for (long i = 0, length = source.length(); i < length; i++) {
      long read = i * from.bytes();
      long write = i * to.bytes();
      if (!copy(from.part(), in, read, to.part(), out, write)) {
        throw cannotHold(i, "", from.part(), in, read, to);
      }
      if (from.isComplex()) {
        read += from.part().bytes();
        boolean kept =
            to.isComplex()
                ? copy(from.part(), in, read, to.part(), out, write + to.part().bytes())
                : real(from.part(), in, read) == 0;
        if (!kept) {
          throw cannotHold(i, "the imaginary part of ", from.part(), in, read, to);
        }
      }
    }
  }

  private static ArithmeticException cannotHold(
      long index, String part, ElementType from, MemorySegment in, long offset, ElementType to) {
    String value =
        switch (from) {
          case UINT64 -> Long.toUnsignedString(integer(from, in, offset));
          case FLOAT16, FLOAT32 -> Float.toString((float) real(from, in, offset));
          case FLOAT64 -> Double.toString(real(from, in, offset));
          default -> Long.toString(integer(from, in, offset));
        };
    return new ArithmeticException(
        "%selement %s is %s, which %s cannot hold".formatted(part, index, value, to));
  }

  /** Stores one real number in another type, and tells whether its value survived. */
  private static boolean copy(
      ElementType from,
      MemorySegment in,
      long read,
      ElementType to,
      MemorySegment out,
      long write) {
    if (from.isInteger() && to.isInteger()) {
      long value = integer(from, in, read);
      setInteger(to, out, write, value);
      boolean sameSign = value >= 0 || from.isSignedInteger() == to.isSignedInteger();
      return sameSign && integer(to, out, write) == value;
    }
    double value = real(from, in, read);
    if (to.isInteger()) {
      setInteger(to, out, write, bits(value));
      return value < limit(to) && real(to, out, write) == value;
    }
    setReal(to, out, write, value);
    double stored = real(to, out, write);
    return from.isInteger()
        ? Double.isFinite(stored) && stored < limit(from) && bits(stored) == integer(from, in, read)
        : Double.isFinite(stored) == Double.isFinite(value);
  }

  /** The double from which on {@link #bits} no longer gives a value of the integer type. */
  private static double limit(ElementType type) {
    return type == ElementType.UINT64 ? 0x1p64 : 0x1p63;
  }

  /** A whole number from -2^63 to below 2^64, in two's complement. */
  private static long bits(double value) {
    return (long) (value >= 0x1p63 ? value - 0x1p64 : value);
  }

  static double real(ElementType type, MemorySegment data, long offset) {
    return switch (type) {
      case FLOAT16 -> Float.float16ToFloat(data.get(JAVA_SHORT_UNALIGNED, offset));
      case FLOAT32 -> data.get(JAVA_FLOAT_UNALIGNED, offset);
      case FLOAT64 -> data.get(JAVA_DOUBLE_UNALIGNED, offset);
      case UINT64 -> {
        long value = integer(type, data, offset);
        // Halve it, keeping the lowest bit so that rounding still sees it.
        yield value >= 0 ? (double) value : 2.0 * (double) ((value >>> 1) | (value & 1));
      }
      default -> (double) integer(type, data, offset);
    };
  }

  private static long integer(ElementType type, MemorySegment data, long offset) {
    return switch (type) {
      case BOOL -> data.get(JAVA_BYTE, offset) == 0 ? 0 : 1;
      case INT8 -> data.get(JAVA_BYTE, offset);
      case UINT8 -> Byte.toUnsignedLong(data.get(JAVA_BYTE, offset));
      case INT16 -> data.get(JAVA_SHORT_UNALIGNED, offset);
      case UINT16 -> Short.toUnsignedLong(data.get(JAVA_SHORT_UNALIGNED, offset));
      case INT32 -> data.get(JAVA_INT_UNALIGNED, offset);
      case UINT32 -> Integer.toUnsignedLong(data.get(JAVA_INT_UNALIGNED, offset));
      default -> data.get(JAVA_LONG_UNALIGNED, offset);
    };
  }

  private static void setInteger(ElementType type, MemorySegment data, long offset, long value) {
    switch (type.bytes()) {
      case 1 -> data.set(JAVA_BYTE, offset, (byte) value);
      case 2 -> data.set(JAVA_SHORT_UNALIGNED, offset, (short) value);
      case 4 -> data.set(JAVA_INT_UNALIGNED, offset, (int) value);
      default -> data.set(JAVA_LONG_UNALIGNED, offset, value);
    }
  }

  private static void setReal(ElementType type, MemorySegment data, long offset, double value) {
    switch (type.bytes()) {
      case 2 -> data.set(JAVA_SHORT_UNALIGNED, offset, Float.floatToFloat16(roundToOdd(value)));
      case 4 -> data.set(JAVA_FLOAT_UNALIGNED, offset, (float) value);
      default -> data.set(JAVA_DOUBLE_UNALIGNED, offset, value);
    }
  }

  /** The float that rounds to the same half as {@code value}: an inexact one is never a tie. */
  private static float roundToOdd(double value) {
    float nearest = (float) value;
    if (nearest == value || (Float.floatToRawIntBits(nearest) & 1) == 1) {
      return nearest;
    }
    return Math.nextAfter(nearest, value);
  }
}
