package dev.clove.imaging.operations;

import dev.clove.imaging.model.Property;

/** Raises to the power of {@code aux}, or of a number, and keeps the sign. */
final class Gamma extends Arithmetic {
  private static final Property<Double> VALUE = Property.real("value", 1, "The power without aux");

  Gamma() {
    super("gamma", "Raises to the power of aux, or of a number, and keeps the sign", VALUE);
  }
}
