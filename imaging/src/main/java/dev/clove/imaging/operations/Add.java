package dev.clove.imaging.operations;

import dev.clove.imaging.model.Property;

/** Adds {@code aux}, or a number. */
final class Add extends Arithmetic {
  private static final Property<Double> VALUE =
      Property.real("value", 0, "What is added without aux");

  Add() {
    super("add", "Adds aux, or a number", VALUE);
  }
}
