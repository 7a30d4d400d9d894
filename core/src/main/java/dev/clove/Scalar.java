package dev.clove;

import java.util.Locale;

/** OpenCL C's scalar types. */
public enum Scalar implements DataType {
  /** A signed 8-bit integer. */
  CHAR(1),
  /** An unsigned 8-bit integer. */
  UCHAR(1),
  /** A signed 16-bit integer. */
  SHORT(2),
  /** An unsigned 16-bit integer. */
  USHORT(2),
  /** A signed 32-bit integer. */
  INT(4),
  /** An unsigned 32-bit integer. */
  UINT(4),
  /** A signed 64-bit integer. */
  LONG(8),
  /** An unsigned 64-bit integer. */
  ULONG(8),
  /** A 16-bit floating-point number, which Java holds in a {@code short}. */
  HALF(2),
  /** A 32-bit floating-point number. */
  FLOAT(4),
  /** A 64-bit floating-point number. */
  DOUBLE(8);

  private final int bytes;

  Scalar(int bytes) {
    this.bytes = bytes;
  }

  @Override
  public long bytes() {
    return bytes;
  }

  /** Whether this is {@code half}, {@code float} or {@code double}. */
  public boolean isFloatingPoint() {
    return this == HALF || this == FLOAT || this == DOUBLE;
  }

  /** Whether this is an integer type without negative values. */
  public boolean isUnsigned() {
    return this == UCHAR || this == USHORT || this == UINT || this == ULONG;
  }

  /** The vector of 2, 3, 4, 8 or 16 of these. */
  public DataType.Vector vector(int width) {
    return new DataType.Vector(this, width);
  }

  /** The signed type whose Java counterpart holds this one's bits. */
  Scalar carrier() {
    return switch (this) {
      case CHAR, UCHAR -> CHAR;
      case SHORT, USHORT, HALF -> SHORT;
      case INT, UINT -> INT;
      case LONG, ULONG -> LONG;
      case FLOAT, DOUBLE -> this;
    };
  }

  /** The name in OpenCL C. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
