package dev.clove.formats;

import dev.clove.formats.Pictures.Depth;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Single samples in a row of bytes. Rows are little-endian, and indices count samples. */
final class Samples {
  private static final VarHandle CHARS =
      MethodHandles.byteArrayViewVarHandle(char[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle FLOATS =
      MethodHandles.byteArrayViewVarHandle(float[].class, ByteOrder.LITTLE_ENDIAN);

  private Samples() {}

  static int level(byte[] row, int index, boolean wide) {
    return wide ? (char) CHARS.get(row, 2 * index) : row[index] & 0xff;
  }

  static void setLevel(byte[] row, int index, boolean wide, int level) {
    if (wide) {
      CHARS.set(row, 2 * index, (char) level);
    } else {
      row[index] = (byte) level;
    }
  }

  static float real(byte[] row, int index) {
    return (float) FLOATS.get(row, 4 * index);
  }

  static void setReal(byte[] row, int index, float value) {
    FLOATS.set(row, 4 * index, value);
  }

  /** The value with 1 as full scale. */
  static double get(byte[] row, int index, Depth depth) {
    return depth == Depth.FLOAT
        ? real(row, index)
        : (double) level(row, index, depth.isWide()) / depth.maxLevel();
  }

  static void set(byte[] row, int index, Depth depth, double value) {
    if (depth == Depth.FLOAT) {
      setReal(row, index, (float) value);
    } else {
      setLevel(row, index, depth.isWide(), Srgb.quantise(value, depth.maxLevel()));
    }
  }

  /** Fills {@code to} with samples of {@code from}, changing their byte order as needed. */
  static void copy(
      MemorySegment from, ByteOrder fromOrder, MemorySegment to, ByteOrder toOrder, Depth depth) {
    ValueLayout sample =
        switch (depth) {
          case EIGHT_BIT -> ValueLayout.JAVA_BYTE;
          case SIXTEEN_BIT -> ValueLayout.JAVA_SHORT_UNALIGNED;
          case FLOAT -> ValueLayout.JAVA_INT_UNALIGNED;
        };
    MemorySegment.copy(
        from,
        sample.withOrder(fromOrder),
        0,
        to,
        sample.withOrder(toOrder),
        0,
        to.byteSize() / depth.bytes());
  }
}
