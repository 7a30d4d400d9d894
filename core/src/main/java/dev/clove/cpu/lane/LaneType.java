package dev.clove.cpu.lane;

import dev.clove.compiler.ir.Kind;

/**
 * What a register holds. Integers narrower than 32 bits are kept sign-extended, and a scalar truth
 * value is an {@link #INT} of 0 or 1.
 */
public enum LaneType {
  INT(Kind.I32),
  LONG(Kind.I64),
  FLOAT(Kind.F32),
  DOUBLE(Kind.F64),
  INTS(Kind.I32),
  LONGS(Kind.I64),
  FLOATS(Kind.F32),
  DOUBLES(Kind.F64),
  /** One truth value for each 32-bit lane. */
  INT_MASK(Kind.I32),
  LONG_MASK(Kind.I64);

  private final Kind kind;

  LaneType(Kind kind) {
    this.kind = kind;
  }

  public static LaneType scalar(Kind kind) {
    return switch (kind) {
      case BOOL, I8, I16, I32 -> INT;
      case I64, POINTER -> LONG;
      case F32 -> FLOAT;
      case F64 -> DOUBLE;
    };
  }

  public Kind kind() {
    return kind;
  }

  public boolean isScalar() {
    return this == scalar();
  }

  public boolean isMask() {
    return this == INT_MASK || this == LONG_MASK;
  }

  public LaneType scalar() {
    return scalar(kind);
  }

  public LaneType vector() {
    return switch (scalar()) {
      case INT -> INTS;
      case LONG -> LONGS;
      case FLOAT -> FLOATS;
      default -> DOUBLES;
    };
  }

  /** The type that a comparison of this type gives. */
  public LaneType truth() {
    return isScalar() ? INT : kind.bits() == 32 ? INT_MASK : LONG_MASK;
  }

  /** How many values fill a register of this type. */
  public int lanes(int registerBits) {
    return isScalar() ? 1 : registerBits / kind.bits();
  }
}
