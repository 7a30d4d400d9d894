package dev.clove.fuzz;

import dev.clove.DataType;
import dev.clove.Numbers;
import dev.clove.Scalar;
import java.util.List;
import java.util.stream.Stream;

/** A scalar type, which has width 1, or a vector type. */
record Type(Scalar scalar, int width) {
  static final List<Scalar> SCALARS =
      Stream.concat(Numbers.INTEGERS.stream(), Stream.of(Scalar.FLOAT, Scalar.DOUBLE)).toList();
  static final List<Integer> WIDTHS = List.of(1, 2, 3, 4, 8, 16);
  static final Type INT = new Type(Scalar.INT, 1);
  static final Type UINT = new Type(Scalar.UINT, 1);
  static final Type LONG = new Type(Scalar.LONG, 1);
  static final Type ULONG = new Type(Scalar.ULONG, 1);

  boolean isReal() {
    return scalar.isFloatingPoint();
  }

  boolean isSigned() {
    return !isReal() && !scalar.isUnsigned();
  }

  boolean isVector() {
    return width > 1;
  }

  /** The bits of one component. */
  int bits() {
    return 8 * (int) scalar.bytes();
  }

  /** The components that it takes in memory. */
  int paddedWidth() {
    return width == 3 ? 4 : width;
  }

  Type withWidth(int other) {
    return new Type(scalar, other);
  }

  Type element() {
    return withWidth(1);
  }

  Type signed() {
    return integer(bits(), true);
  }

  Type unsigned() {
    return integer(bits(), false);
  }

  /** The integer type of this width with such components. */
  Type integer(int bits, boolean signed) {
    return new Type(
        Numbers.INTEGERS.get(2 * Integer.numberOfTrailingZeros(bits / 8) + (signed ? 0 : 1)),
        width);
  }

  DataType dataType() {
    return isVector() ? scalar.vector(width) : scalar;
  }

  @Override
  public String toString() {
    return scalar + (isVector() ? Integer.toString(width) : "");
  }
}
