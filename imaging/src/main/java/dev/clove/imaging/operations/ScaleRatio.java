package dev.clove.imaging.operations;

import dev.clove.imaging.Abyss;
import dev.clove.imaging.Region;
import dev.clove.imaging.model.GeometryOperation;
import dev.clove.imaging.model.Property;
import dev.clove.imaging.model.Values;
import java.awt.geom.AffineTransform;

/** Scales by factors. A negative one mirrors. */
final class ScaleRatio extends GeometryOperation {
  private static final Property<Double> X =
      Property.real("x", 0, -9000, 9000, "The factor of the width");
  private static final Property<Double> Y =
      Property.real("y", 0, -9000, 9000, "The factor of the height");
  private static final Property<Abyss> ABYSS_POLICY =
      Property.choice("abyss-policy", Abyss.NONE, "What lies beyond the input");

  ScaleRatio() {
    super("scale-ratio", "Scales by factors", X, Y, ABYSS_POLICY);
  }

  @Override
  protected AffineTransform map(Values values, Region input) {
    return AffineTransform.getScaleInstance(values.get(X), values.get(Y));
  }

  @Override
  protected Abyss abyss(Values values) {
    return values.get(ABYSS_POLICY);
  }
}
