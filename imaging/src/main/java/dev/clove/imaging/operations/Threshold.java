package dev.clove.imaging.operations;

import dev.clove.imaging.model.Property;

/** White where the luminance reaches that of {@code aux}, or a level, and black elsewhere. */
final class Threshold extends Arithmetic {
  private static final Property<Double> VALUE =
      Property.real("value", 0.5, -200, 200, "The level without aux, as an sRGB value");

  Threshold() {
    super(
        "threshold",
        "White where the luminance reaches that of aux, or a level, and black elsewhere",
        VALUE);
  }
}
