package dev.clove.cli.values;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import dev.clove.DataType;
import dev.clove.Scalar;
import dev.clove.formats.ElementType;
import dev.clove.formats.HostArray;
import java.lang.foreign.MemorySegment;
import java.util.SplittableRandom;
import java.util.function.Consumer;

/** OpenCL's scalars in host arrays. */
public final class HostTypes {
  private HostTypes() {}

  public static ElementType of(Scalar scalar) {
    return switch (scalar) {
      case CHAR -> ElementType.INT8;
      case UCHAR -> ElementType.UINT8;
      case SHORT -> ElementType.INT16;
      case USHORT -> ElementType.UINT16;
      case INT -> ElementType.INT32;
      case UINT -> ElementType.UINT32;
      case LONG -> ElementType.INT64;
      case ULONG -> ElementType.UINT64;
      case HALF -> ElementType.FLOAT16;
      case FLOAT -> ElementType.FLOAT32;
      case DOUBLE -> ElementType.FLOAT64;
    };
  }

  /** Converts by value, with a note. */
  public static HostArray convert(
      HostArray array, ElementType type, String file, Consumer<String> notes) {
    try {
      HostArray converted = array.convert(type);
      if (array.type() != type) {
        notes.accept("converted " + file + " from " + array.type() + " to " + type);
      }
      return converted;
    } catch (ArithmeticException e) {
      throw new IllegalArgumentException(
          file + " holds " + array.type() + ": " + e.getMessage(), e);
    }
  }

  /**
   * Fills in floats from [0, 1) and integers from their whole range, the same for the same name.
   */
  public static void fillRandom(MemorySegment data, DataType element, String name) {
    var random = new SplittableRandom(name.hashCode());
    long stride = element.bytes();
    for (Literals.Leaf leaf : Literals.scalars(element)) {
      Scalar type = leaf.type();
      for (long at = leaf.offset(); at < data.byteSize(); at += stride) {
        switch (type) {
          case CHAR, UCHAR -> data.set(JAVA_BYTE, at, (byte) random.nextInt());
          case SHORT, USHORT -> data.set(JAVA_SHORT_UNALIGNED, at, (short) random.nextInt());
          case INT, UINT -> data.set(JAVA_INT_UNALIGNED, at, random.nextInt());
          case LONG, ULONG -> data.set(JAVA_LONG_UNALIGNED, at, random.nextLong());
          case HALF ->
              data.set(
                  JAVA_SHORT_UNALIGNED,
                  at,
                  Float.floatToFloat16(random.nextInt(1 << 11) * 0x1p-11f));
          case FLOAT -> data.set(JAVA_FLOAT_UNALIGNED, at, random.nextFloat());
          case DOUBLE -> data.set(JAVA_DOUBLE_UNALIGNED, at, random.nextDouble());
        }
      }
    }
  }
}
