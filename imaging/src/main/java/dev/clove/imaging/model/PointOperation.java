package dev.clove.imaging.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Changes each pixel by itself. */
public abstract class PointOperation extends Operation {
  protected PointOperation(String name, String summary, Property<?>... properties) {
    super(name, summary, Pads.INPUT, List.of(properties));
  }

  /** A {@code float4 f(float4 pixel, ...)}. */
  protected abstract Call function(Values values);

  /** The format in which the function takes and gives pixels. */
  protected Format format(Values values) {
    return Format.LINEAR;
  }

  @Override
  protected final Plane build(Values values, Plane input, @Nullable Plane aux) {
    return input.as(format(values)).map(function(values));
  }
}
