package dev.clove.imaging.operations;

import dev.clove.imaging.Region;
import dev.clove.imaging.model.GeometryOperation;
import dev.clove.imaging.model.Property;
import dev.clove.imaging.model.Values;
import java.awt.geom.AffineTransform;

/** Moves the input. Whole pixels cost nothing. */
final class Translate extends GeometryOperation {
  private static final Property<Double> X = Property.real("x", 0, "The distance to the right");
  private static final Property<Double> Y = Property.real("y", 0, "The distance down");

  Translate() {
    super("translate", "Moves the input", X, Y);
  }

  @Override
  protected AffineTransform map(Values values, Region input) {
    return AffineTransform.getTranslateInstance(values.get(X), values.get(Y));
  }
}
