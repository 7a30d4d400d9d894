package dev.clove.imaging.operations;

import dev.clove.imaging.model.Property;

/** Subtracts {@code aux}, or a number. */
final class Subtract extends Arithmetic {
  private static final Property<Double> VALUE =
      Property.real("value", 0, "What is subtracted without aux");

  Subtract() {
    super("subtract", "Subtracts aux, or a number", VALUE);
  }
}
