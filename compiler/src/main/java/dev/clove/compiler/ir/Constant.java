package dev.clove.compiler.ir;

/**
 * A number. A vector constant has it in every component, and the only pointer constant is null.
 *
 * @param bits the number's bits, as {@link Kind#normalise} leaves them
 */
public record Constant(Type type, long bits) implements Value {
  public static final Constant FALSE = new Constant(Type.BOOL, 0);
  public static final Constant TRUE = new Constant(Type.BOOL, 1);
  public static final Constant NULL = new Constant(Type.POINTER, 0);

  public Constant {
    bits = type.kind().normalise(bits);
  }

  public static Constant zero(Type type) {
    return new Constant(type, 0);
  }

  public static Constant i32(int value) {
    return new Constant(Type.I32, value);
  }

  public static Constant i64(long value) {
    return new Constant(Type.I64, value);
  }

  /** The floating-point constant of {@code type} that is nearest to {@code value}. */
  public static Constant real(Type type, double value) {
    return new Constant(
        type,
        type.kind() == Kind.F32
            ? Float.floatToRawIntBits((float) value)
            : Double.doubleToRawLongBits(value));
  }

  /** The value of a floating-point constant. */
  public double real() {
    return type.kind() == Kind.F32
        ? Float.intBitsToFloat((int) bits)
        : Double.longBitsToDouble(bits);
  }

  /** The value of an integer constant, zero-extended. */
  public long unsigned() {
    return type.kind().unsigned(bits);
  }
}
