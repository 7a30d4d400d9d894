package dev.clove.compiler.typed;

/** A scalar or a vector of numbers. */
public sealed interface Numeric extends CType permits Scalar, Vector {
  /** The vector of that width, or the scalar itself for a width of 1. */
  static Numeric of(Scalar element, int width) {
    return width == 1 ? element : new Vector(element, width);
  }

  Scalar element();

  int width();

  default Numeric withElement(Scalar other) {
    return of(other, width());
  }

  /** The type that a comparison of two such values has. */
  default Numeric truth() {
    return width() == 1 ? Scalar.INT : withElement(Scalar.integer(element().bits(), true));
  }

  @Override
  default long bytes() {
    return (long) element().kind().bytes() * (width() == 3 ? 4 : width());
  }
}
