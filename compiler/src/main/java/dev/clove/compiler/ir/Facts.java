package dev.clove.compiler.ir;

/**
 * What is known of each component of an integer, read as signed.
 *
 * @param lowZeros how many of its lowest bits are zero, 64 for the number 0
 */
public record Facts(long min, long max, int lowZeros) {
  public static Facts unknown(Kind kind) {
    return kind == Kind.BOOL
        ? new Facts(0, 1, 0)
        : new Facts(-1L << (kind.bits() - 1), ~(-1L << (kind.bits() - 1)), 0);
  }

  public static Facts exactly(long value) {
    return new Facts(value, value, Long.numberOfTrailingZeros(value));
  }

  public boolean within(long low, long high) {
    return min >= low && max <= high;
  }

  /** Whether every value survives truncation to {@code kind} and sign extension. */
  public boolean fits(Kind kind) {
    Facts all = unknown(kind);
    return within(all.min, all.max);
  }
}
