package dev.clove.imaging.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Joins each pixel of the input with that of {@code aux}. */
public abstract class CompositeOperation extends Operation {
  protected CompositeOperation(String name, String summary, Property<?>... properties) {
    super(name, summary, Pads.INPUT_AND_AUX, List.of(properties));
  }

  /** A {@code float4 f(float4 pixel, float4 aux, ...)}. */
  protected abstract Call function(Values values);

  /** The format in which the function takes and gives pixels. */
  protected Format format(Values values) {
    return Format.PREMULTIPLIED;
  }

  /** The result when nothing feeds {@code aux}. */
  protected Plane alone(Values values, Plane input) {
    return input;
  }

  @Override
  protected final Plane build(Values values, Plane input, @Nullable Plane aux) {
    if (aux == null) {
      return alone(values, input);
    }
    return input
        .as(format(values))
        .combine(aux.as(format(values)), function(values))
        .withBounds(input.bounds().union(aux.bounds()));
  }
}
