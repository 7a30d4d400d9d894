package dev.clove.fuzz;

import dev.clove.Scalar;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/**
 * A kernel's parameter and what is passed for it.
 *
 * @param space the qualifiers of a buffer; null for a value
 */
record Argument(String space, Type type, String name, MemorySegment content) {
  static Argument integer(String name, int value) {
    return new Argument(null, Type.INT, name, MemorySegment.ofArray(new int[] {value}));
  }

  /** Mostly ordinary numbers, with a few that are infinite, tiny or NaN. */
  static Argument random(Dice dice, String space, Type type, String name, int length) {
    long count = (long) length * type.paddedWidth();
    MemorySegment content =
        MemorySegment.ofArray(new long[(int) (count * type.bits() + 63) / 64])
            .asSlice(0, count * type.bits() / 8);
    for (long i = 0; i < count; i++) {
      switch (type.scalar()) {
        case FLOAT -> content.setAtIndex(ValueLayout.JAVA_FLOAT, i, (float) real(dice));
        case DOUBLE -> content.setAtIndex(ValueLayout.JAVA_DOUBLE, i, real(dice));
        case CHAR, UCHAR -> content.setAtIndex(ValueLayout.JAVA_BYTE, i, (byte) dice.integer(8));
        case INT, UINT -> content.setAtIndex(ValueLayout.JAVA_INT, i, (int) dice.integer(32));
        case LONG, ULONG -> content.setAtIndex(ValueLayout.JAVA_LONG, i, dice.integer(64));
        default -> content.setAtIndex(ValueLayout.JAVA_SHORT, i, (short) dice.integer(16));
      }
    }
    return new Argument(space, type, name, content);
  }

  private static double real(Dice dice) {
    double[] special = {
      Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, -0.0, 1e-41, 3e38
    };
    return dice.oneIn(60) ? special[dice.below(special.length)] : dice.real();
  }

  /** Indices of the table itself that count up, with a jump now and then. */
  static Argument map(Dice dice, String name, int length) {
    int[] indices = new int[length];
    int period = dice.among(2, 20, 100);
    for (int i = 1; i < length; i++) {
      indices[i] = dice.oneIn(period) ? dice.below(length) : (indices[i - 1] + 1) % length;
    }
    return new Argument("global const", Type.INT, name, MemorySegment.ofArray(indices));
  }

  boolean isResult() {
    return "global".equals(space);
  }

  /** The number of scalars, with the padding of 3-vectors. */
  long components() {
    return content.byteSize() / type.scalar().bytes();
  }

  /** One scalar of such a buffer, as text that differs where the bits do, but for those of NaNs. */
  String component(MemorySegment memory, long index) {
    Scalar scalar = type.scalar();
    return switch (scalar) {
      case FLOAT -> Float.toString(memory.getAtIndex(ValueLayout.JAVA_FLOAT_UNALIGNED, index));
      case DOUBLE -> Double.toString(memory.getAtIndex(ValueLayout.JAVA_DOUBLE_UNALIGNED, index));
      case CHAR, UCHAR -> "0x%02x".formatted(memory.getAtIndex(ValueLayout.JAVA_BYTE, index));
      case INT, UINT ->
          "0x%08x".formatted(memory.getAtIndex(ValueLayout.JAVA_INT_UNALIGNED, index));
      case LONG, ULONG ->
          "0x%016x".formatted(memory.getAtIndex(ValueLayout.JAVA_LONG_UNALIGNED, index));
      default -> "0x%04x".formatted(memory.getAtIndex(ValueLayout.JAVA_SHORT_UNALIGNED, index));
    };
  }

  String declaration() {
    return space == null ? type + " " + name : space + " " + type + " *" + name;
  }

  @Override
  public String toString() {
    return space == null
        ? name + " = " + component(content, 0) + (type.isVector() ? ", ..." : "")
        : name + "[" + components() / type.paddedWidth() + "]";
  }
}
