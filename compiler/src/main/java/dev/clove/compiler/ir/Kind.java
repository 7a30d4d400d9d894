package dev.clove.compiler.ir;

import java.util.Locale;

/** What one component of a value holds. */
public enum Kind {
  /** A truth value. It is never in memory, where C's {@code bool} is an {@link #I8}. */
  BOOL(1),
  I8(8),
  I16(16),
  I32(32),
  I64(64),
  F32(32),
  F64(64),
  /** An object and a signed byte offset into it. */
  POINTER(64);

  private final int bits;

  Kind(int bits) {
    this.bits = bits;
  }

  /** The integer kind of 8, 16, 32 or 64 bits. */
  public static Kind integer(int bits) {
    return switch (bits) {
      case 8 -> I8;
      case 16 -> I16;
      case 32 -> I32;
      case 64 -> I64;
      default -> throw new IllegalArgumentException("no integer has " + bits + " bits");
    };
  }

  public int bits() {
    return bits;
  }

  public int bytes() {
    return bits / 8;
  }

  public boolean isInteger() {
    return this == I8 || this == I16 || this == I32 || this == I64;
  }

  public boolean isFloat() {
    return this == F32 || this == F64;
  }

  /** The form in which constants hold these bits: sign-extended, and 0 or 1 for a truth value. */
  public long normalise(long value) {
    return this == BOOL ? value & 1 : value << (64 - bits) >> (64 - bits);
  }

  /** These bits, zero-extended. */
  public long unsigned(long value) {
    return value & (-1L >>> (64 - bits));
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
