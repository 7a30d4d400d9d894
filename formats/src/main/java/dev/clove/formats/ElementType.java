package dev.clove.formats;

import java.util.Locale;

/** The type of an array's elements. It prints as NumPy's name for it, such as {@code float32}. */
public enum ElementType {
  /** One byte, 0 or 1. */
  BOOL('b', 1),
  /** A signed integer of 8 bits. */
  INT8('i', 1),
  /** An unsigned integer of 8 bits. */
  UINT8('u', 1),
  /** A signed integer of 16 bits. */
  INT16('i', 2),
  /** An unsigned integer of 16 bits. */
  UINT16('u', 2),
  /** A signed integer of 32 bits. */
  INT32('i', 4),
  /** An unsigned integer of 32 bits. */
  UINT32('u', 4),
  /** A signed integer of 64 bits. */
  INT64('i', 8),
  /** An unsigned integer of 64 bits. */
  UINT64('u', 8),
  /** OpenCL C's {@code half}. */
  FLOAT16('f', 2),
  /** A {@code float}. */
  FLOAT32('f', 4),
  /** A {@code double}. */
  FLOAT64('f', 8),
  /** Two {@code float32}: the real part, then the imaginary part. */
  COMPLEX64('c', 8),
  /** Two {@code float64}: the real part, then the imaginary part. */
  COMPLEX128('c', 16);

  private final char kind;
  private final int bytes;

  ElementType(char kind, int bytes) {
    this.kind = kind;
    this.bytes = bytes;
  }

  /** The size of one element. */
  public int bytes() {
    return bytes;
  }

  /** Whether elements are whole numbers. Booleans count as 0 and 1. */
  public boolean isInteger() {
    return kind != 'f' && kind != 'c';
  }

  /** Whether elements have an imaginary part. */
  public boolean isComplex() {
    return kind == 'c';
  }

  /** The type of each part of a complex number; for a real type, itself. */
  public ElementType part() {
    return switch (this) {
      case COMPLEX64 -> FLOAT32;
      case COMPLEX128 -> FLOAT64;
      default -> this;
    };
  }

  boolean isSignedInteger() {
    return kind == 'i';
  }

  /** NumPy's type string without its byte order, such as {@code f4}. */
  String code() {
    return String.valueOf(kind) + bytes;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
