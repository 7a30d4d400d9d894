package dev.clove.compiler.ir;

import java.util.Locale;

/**
 * {@code (value)}: a conversion of halves, which the IR holds as 16-bit integers. Lowering calls a
 * function that {@linkplain Function#operation stands for} it, and the optimiser works on the
 * operation before it inlines the code. So no device meets one.
 */
public record HalfCast(Direction direction, Codec codec) implements Op.Extension {
  /** What is converted to what. */
  public enum Direction {
    /** From the bits of halves to floats. */
    DECODE,
    /** From floats or doubles to the bits of the nearest halves. */
    ENCODE,
    /** Both in turn, which needs no bits. */
    ROUND
  }

  /** The library's code for each direction, at one width and from one precision. */
  public record Codec(Function decode, Function encode, Function round) {}

  /** The code that computes it. */
  public Function function() {
    return switch (direction) {
      case DECODE -> codec.decode;
      case ENCODE -> codec.encode;
      case ROUND -> codec.round;
    };
  }

  @Override
  public String toString() {
    return "half_" + direction.name().toLowerCase(Locale.ROOT);
  }
}
