package dev.clove;

import java.math.BigInteger;

/**
 * Reads Java's integers as unsigned. Kernels take numbers by value, so -1 is no {@code uint}, but
 * {@code Unsigned.of(-1)} is 4294967295.
 */
public final class Unsigned {
  private Unsigned() {}

  /** The value of these 8 bits. */
  public static Number of(byte bits) {
    return Byte.toUnsignedInt(bits);
  }

  /** The value of these 16 bits. */
  public static Number of(short bits) {
    return Short.toUnsignedInt(bits);
  }

  /** The value of these 32 bits. */
  public static Number of(int bits) {
    return Integer.toUnsignedLong(bits);
  }

  /** The value of these 64 bits. */
  public static Number of(long bits) {
    if (bits >= 0) {
      return bits;
    }
    return BigInteger.valueOf(bits & Long.MAX_VALUE).setBit(63);
  }
}
