package dev.clove.compiler.ir;

/**
 * A scalar or a vector. Aggregates are not values: they live in {@link Variable}s.
 *
 * @param width 1 for a scalar, 2, 3, 4, 8 or 16 for a vector, and 0 for {@link #VOID}
 */
public record Type(Kind kind, int width) {
  /** The type of an instruction that gives no value. */
  public static final Type VOID = new Type(Kind.BOOL, 0);

  public static final Type BOOL = of(Kind.BOOL);
  public static final Type I8 = of(Kind.I8);
  public static final Type I16 = of(Kind.I16);
  public static final Type I32 = of(Kind.I32);
  public static final Type I64 = of(Kind.I64);
  public static final Type F32 = of(Kind.F32);
  public static final Type F64 = of(Kind.F64);
  public static final Type POINTER = of(Kind.POINTER);

  public static Type of(Kind kind) {
    return new Type(kind, 1);
  }

  public boolean isVector() {
    return width > 1;
  }

  public Type component() {
    return of(kind);
  }

  public Type withKind(Kind other) {
    return new Type(other, width);
  }

  /** The bytes that a load or a store touches: a vector of three has no fourth component here. */
  public int bytes() {
    return kind.bytes() * width;
  }

  @Override
  public String toString() {
    return width == 0 ? "void" : isVector() ? kind + "x" + width : kind.toString();
  }
}
