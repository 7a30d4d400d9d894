package dev.clove.imaging.operations;

import dev.clove.imaging.Abyss;
import dev.clove.imaging.model.AreaOperation;
import dev.clove.imaging.model.Plane;
import dev.clove.imaging.model.Property;
import dev.clove.imaging.model.Values;

/** Blurs with a Gaussian, one axis after the other. */
final class GaussianBlur extends AreaOperation {
  private static final Property<Double> STD_DEV_X =
      Property.real(
          "std-dev-x", 1.5, 0, Gaussian.LARGEST_DEVIATION, "The standard deviation across");
  private static final Property<Double> STD_DEV_Y =
      Property.real("std-dev-y", 1.5, 0, Gaussian.LARGEST_DEVIATION, "The standard deviation down");
  private static final Property<Gaussian> FILTER =
      Property.choice(
          "filter", Gaussian.AUTO, "The Gaussian itself, or with iir a recursive approximation");
  private static final Property<Abyss> ABYSS_POLICY =
      Property.choice("abyss-policy", Abyss.CLAMP, "What lies beyond the input");
  private static final Property<Boolean> CLIP_EXTENT =
      Property.flag("clip-extent", true, "Keeps the bounds of the input");

  GaussianBlur() {
    super(
        "gaussian-blur",
        "Blurs with a Gaussian",
        STD_DEV_X,
        STD_DEV_Y,
        FILTER,
        ABYSS_POLICY,
        CLIP_EXTENT);
  }

  @Override
  protected Plane filter(Values values, Plane input) {
    double across = values.get(STD_DEV_X);
    double down = values.get(STD_DEV_Y);
    Plane blurred = values.get(FILTER).blur(input, across, down, values.gpu());
    return values.get(CLIP_EXTENT)
        ? blurred
        : blurred.withBounds(input.bounds().grown(Gaussian.spread(across), Gaussian.spread(down)));
  }

  @Override
  protected Abyss abyss(Values values) {
    return values.get(ABYSS_POLICY);
  }
}
