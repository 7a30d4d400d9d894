package dev.clove.bench;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import dev.clove.DataType;
import dev.clove.Scalar;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.SplittableRandom;

/** The content of a buffer of scalars or vectors, as a row of numbers. */
record Components(Scalar type, MemorySegment bytes) {
  static Components zeros(DataType type, long length, Arena arena) {
    Scalar scalar =
        switch (type) {
          case Scalar itself -> itself;
          case DataType.Vector vector -> vector.scalar();
          default ->
              throw new IllegalArgumentException(
                  "a workload's buffer holds scalars or vectors, not " + type);
        };
    return new Components(scalar, arena.allocate(type.bytes() * length, Long.BYTES));
  }

  static Components of(Workload.Input input, long seed, Arena arena) {
    Components components = zeros(input.type(), input.length(), arena);
    var random = new SplittableRandom(seed);
    for (long i = 0, count = components.count(); i < count; i++) {
      components.set(i, input.content().at(i, components.type, random));
    }
    return components;
  }

  /**
   * Whether {@code actual} is this result, in the terms of an {@link Workload.Output}. A value that
   * is not finite agrees with nothing: a workload that makes one measures the wrong thing.
   */
  boolean admits(Components actual, double tolerance, double outliers) {
    long count = count();
    double largest = 0;
    for (long i = 0; i < count; i++) {
      largest = Math.max(largest, Math.abs(get(i)));
    }
    // A double does not hold every 64-bit integer.
    boolean byBits = tolerance == 0 && (type == Scalar.LONG || type == Scalar.ULONG);
    long misses = 0;
    for (long i = 0; i < count; i++) {
      double error = Math.abs(get(i) - actual.get(i));
      if (!Double.isFinite(error)) {
        return false;
      }
      if (byBits
          ? bytes.getAtIndex(JAVA_LONG, i) != actual.bytes.getAtIndex(JAVA_LONG, i)
          : error > tolerance * largest) {
        misses++;
      }
    }
    return misses <= outliers * count;
  }

  private long count() {
    return bytes.byteSize() / type.bytes();
  }

  double get(long i) {
    return switch (type) {
      case CHAR -> bytes.getAtIndex(JAVA_BYTE, i);
      case UCHAR -> Byte.toUnsignedInt(bytes.getAtIndex(JAVA_BYTE, i));
      case SHORT -> bytes.getAtIndex(JAVA_SHORT, i);
      case USHORT -> Short.toUnsignedInt(bytes.getAtIndex(JAVA_SHORT, i));
      case INT -> bytes.getAtIndex(JAVA_INT, i);
      case UINT -> (double) Integer.toUnsignedLong(bytes.getAtIndex(JAVA_INT, i));
      case LONG -> (double) bytes.getAtIndex(JAVA_LONG, i);
      case ULONG -> {
        long bits = bytes.getAtIndex(JAVA_LONG, i);
        yield (double) bits + (bits < 0 ? 0x1p64 : 0);
      }
      case HALF -> Float.float16ToFloat(bytes.getAtIndex(JAVA_SHORT, i));
      case FLOAT -> bytes.getAtIndex(JAVA_FLOAT, i);
      case DOUBLE -> bytes.getAtIndex(JAVA_DOUBLE, i);
    };
  }

  void set(long i, double value) {
    long whole = (long) value;
    switch (type) {
      case CHAR, UCHAR -> bytes.setAtIndex(JAVA_BYTE, i, (byte) whole);
      case SHORT, USHORT -> bytes.setAtIndex(JAVA_SHORT, i, (short) whole);
      case INT, UINT -> bytes.setAtIndex(JAVA_INT, i, (int) whole);
      case LONG, ULONG -> bytes.setAtIndex(JAVA_LONG, i, whole);
      case HALF -> bytes.setAtIndex(JAVA_SHORT, i, Float.floatToFloat16((float) value));
      case FLOAT -> bytes.setAtIndex(JAVA_FLOAT, i, (float) value);
      case DOUBLE -> bytes.setAtIndex(JAVA_DOUBLE, i, value);
    }
  }
}
