package dev.clove.imaging.operations;

import dev.clove.imaging.model.Property;

/** Multiplies by {@code aux}, or by a number. */
final class Multiply extends Arithmetic {
  private static final Property<Double> VALUE = Property.real("value", 1, "The factor without aux");

  Multiply() {
    super("multiply", "Multiplies by aux, or by a number", VALUE);
  }
}
