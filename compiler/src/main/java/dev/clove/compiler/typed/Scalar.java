package dev.clove.compiler.typed;

import dev.clove.compiler.ir.Kind;
import java.util.Locale;

/** The scalar number types, in the order of their conversion rank. */
public enum Scalar implements Numeric {
  BOOL(Kind.I8),
  CHAR(Kind.I8),
  UCHAR(Kind.I8),
  SHORT(Kind.I16),
  USHORT(Kind.I16),
  INT(Kind.I32),
  UINT(Kind.I32),
  LONG(Kind.I64),
  ULONG(Kind.I64),
  /** Held as its 16 bits, and converted to float for any arithmetic. */
  HALF(Kind.I16),
  FLOAT(Kind.F32),
  DOUBLE(Kind.F64);

  private final Kind kind;

  Scalar(Kind kind) {
    this.kind = kind;
  }

  /** The integer type of 8, 16, 32 or 64 bits. */
  public static Scalar integer(int bits, boolean signed) {
    return switch (bits) {
      case 8 -> signed ? CHAR : UCHAR;
      case 16 -> signed ? SHORT : USHORT;
      case 32 -> signed ? INT : UINT;
      default -> signed ? LONG : ULONG;
    };
  }

  public Kind kind() {
    return kind;
  }

  public int bits() {
    return kind.bits();
  }

  public boolean isFloat() {
    return this == HALF || this == FLOAT || this == DOUBLE;
  }

  public boolean isSigned() {
    return this == CHAR || this == SHORT || this == INT || this == LONG || isFloat();
  }

  public boolean outranks(Scalar other) {
    return compareTo(other) > 0;
  }

  /** This type after C's integer promotions. */
  public Scalar promoted() {
    return INT.outranks(this) ? INT : this;
  }

  @Override
  public Scalar element() {
    return this;
  }

  @Override
  public int width() {
    return 1;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
