package dev.clove.imaging.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Changes each pixel by what an earlier pass over the whole input has found. */
public abstract class WholeImageOperation extends Operation {
  protected WholeImageOperation(String name, String summary, Property<?>... properties) {
    super(name, summary, Pads.INPUT, List.of(properties));
  }

  /** A {@code float4 f(float4 pixel, ...)}, with {@code extremes} among its arguments. */
  protected abstract Call function(Values values, Call.Extremes extremes);

  /** The format of the extremes, and in which the function takes and gives pixels. */
  protected Format format(Values values) {
    return Format.LINEAR;
  }

  @Override
  protected final Plane build(Values values, Plane input, @Nullable Plane aux) {
    if (input.bounds().isUnbounded()) {
      throw new IllegalArgumentException(
          name() + " looks at all of its input, which is unbounded: crop it first");
    }
    Plane pixels = input.as(format(values));
    return pixels.map(function(values, new Call.Extremes(pixels)));
  }
}
