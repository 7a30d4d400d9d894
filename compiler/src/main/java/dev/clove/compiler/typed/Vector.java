package dev.clove.compiler.typed;

import java.util.List;

/** A vector of 2, 3, 4, 8 or 16 numbers. */
public record Vector(Scalar element, int width) implements Numeric {
  public static final List<Integer> WIDTHS = List.of(2, 3, 4, 8, 16);

  @Override
  public String toString() {
    return element.toString() + width;
  }
}
