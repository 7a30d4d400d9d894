package dev.clove.compiler.runtime;

/** What the JDK lacks of IEEE 754's 16-bit format. */
public final class Halves {
  private Halves() {}

  /** The bits of the nearest half, which the nearest float does not always lead to. */
  public static short nearest(double value) {
    float single = (float) value;
    // Of the two floats around the value, the odd one is never a tie between halves.
    if (single != value && (Float.floatToRawIntBits(single) & 1) == 0) {
      single = Math.nextAfter(single, value);
    }
    return Float.floatToFloat16(single);
  }
}
