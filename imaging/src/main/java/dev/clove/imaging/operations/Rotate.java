package dev.clove.imaging.operations;

import dev.clove.imaging.Region;
import dev.clove.imaging.model.GeometryOperation;
import dev.clove.imaging.model.Property;
import dev.clove.imaging.model.Values;
import java.awt.geom.AffineTransform;

/** Turns anticlockwise about the origin. */
final class Rotate extends GeometryOperation {
  private static final Property<Double> DEGREES =
      Property.real("degrees", 0, -720, 720, "The angle, anticlockwise");

  Rotate() {
    super("rotate", "Turns about the origin", DEGREES);
  }

  @Override
  protected AffineTransform map(Values values, Region input) {
    double degrees = values.get(DEGREES);
    return degrees % 90 == 0
        ? AffineTransform.getQuadrantRotateInstance((int) -degrees / 90)
        : AffineTransform.getRotateInstance(Math.toRadians(-degrees));
  }
}
