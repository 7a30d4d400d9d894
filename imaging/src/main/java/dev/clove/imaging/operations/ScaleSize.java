package dev.clove.imaging.operations;

import dev.clove.imaging.Abyss;
import dev.clove.imaging.Region;
import dev.clove.imaging.model.GeometryOperation;
import dev.clove.imaging.model.Plane;
import dev.clove.imaging.model.Property;
import dev.clove.imaging.model.Values;
import java.awt.geom.AffineTransform;

/** Scales to a size. A negative one mirrors. */
final class ScaleSize extends GeometryOperation {
  private static final Property<Double> X =
      Property.real("x", 100, -Plane.LIMIT, Plane.LIMIT, "The new width");
  private static final Property<Double> Y =
      Property.real("y", 100, -Plane.LIMIT, Plane.LIMIT, "The new height");
  private static final Property<Abyss> ABYSS_POLICY =
      Property.choice("abyss-policy", Abyss.NONE, "What lies beyond the input");

  ScaleSize() {
    super("scale-size", "Scales to a size", X, Y, ABYSS_POLICY);
  }

  @Override
  protected AffineTransform map(Values values, Region input) {
    if (input.isUnbounded()) {
      throw new IllegalArgumentException(
          "scale-size needs the size of its input, which is unbounded: crop it first");
    }
    return AffineTransform.getScaleInstance(
        values.get(X) / Math.max(1, input.width()), values.get(Y) / Math.max(1, input.height()));
  }

  @Override
  protected Abyss abyss(Values values) {
    return values.get(ABYSS_POLICY);
  }
}
