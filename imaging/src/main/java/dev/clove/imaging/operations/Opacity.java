package dev.clove.imaging.operations;

import dev.clove.imaging.model.Code;
import dev.clove.imaging.model.Format;
import dev.clove.imaging.model.Operation;
import dev.clove.imaging.model.Plane;
import dev.clove.imaging.model.Property;
import dev.clove.imaging.model.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Multiplies alpha by a number, and by the luminance of {@code aux}. */
final class Opacity extends Operation {
  private static final Code CODE = Code.of(Opacity.class, "opacity.cl");
  private static final Property<Double> VALUE =
      Property.real("value", 1, -10, 10, "The factor of alpha");

  Opacity() {
    super(
        "opacity",
        "Multiplies alpha by a number, and by the luminance of aux",
        Pads.INPUT_AND_AUX,
        List.of(VALUE));
  }

  @Override
  protected Plane build(Values values, Plane input, @Nullable Plane aux) {
    Plane pixels = input.as(Format.LINEAR);
    return aux == null
        ? pixels.map(CODE.call("opacity", values.get(VALUE)))
        : pixels.combine(aux.as(Format.LINEAR), CODE.call("opacity_masked", values.get(VALUE)));
  }
}
