package dev.clove.imaging.model;

import dev.clove.imaging.Abyss;
import dev.clove.imaging.Region;
import java.awt.geom.AffineTransform;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Moves the input by an affine map about an origin. */
public abstract class GeometryOperation extends Operation {
  private static final Property<Double> ORIGIN_X =
      Property.real("origin-x", 0, "The column that the map is about");
  private static final Property<Double> ORIGIN_Y =
      Property.real("origin-y", 0, "The row that the map is about");
  private static final Property<Double> NEAR_Z =
      Property.real("near-z", 0, 0, 1, "The near plane of a perspective, so of no effect here");
  private static final Property<Resampler.Sampler> SAMPLER =
      Property.choice(
          "sampler",
          Resampler.Sampler.LINEAR,
          List.of(Resampler.Sampler.NEAREST, Resampler.Sampler.LINEAR, Resampler.Sampler.CUBIC),
          "How pixels are interpolated");

  protected GeometryOperation(String name, String summary, Property<?>... own) {
    super(
        name,
        summary,
        Pads.INPUT,
        Stream.concat(
                Stream.of(own), List.<Property<?>>of(ORIGIN_X, ORIGIN_Y, NEAR_Z, SAMPLER).stream())
            .toList());
  }

  /** From positions in the input to positions in the result. */
  protected abstract AffineTransform map(Values values, Region input);

  protected Abyss abyss(Values values) {
    return Abyss.NONE;
  }

  @Override
  protected final Plane build(Values values, Plane input, @Nullable Plane aux) {
    var map = AffineTransform.getTranslateInstance(values.get(ORIGIN_X), values.get(ORIGIN_Y));
    map.concatenate(map(values, input.bounds()));
    map.translate(-values.get(ORIGIN_X), -values.get(ORIGIN_Y));
    return new Resampler(input, map, values.get(SAMPLER), abyss(values), values.gpu()).resample();
  }
}
