package dev.clove.imaging.operations;

import static dev.clove.imaging.model.Call.constant;

import dev.clove.imaging.model.Call;
import dev.clove.imaging.model.Code;
import dev.clove.imaging.model.Format;
import dev.clove.imaging.model.Property;
import dev.clove.imaging.model.Values;
import dev.clove.imaging.model.WholeImageOperation;

/** Maps the least value of the input to 0 and the greatest to 1. */
final class StretchContrast extends WholeImageOperation {
  private static final Code CODE = Code.of(StretchContrast.class, "stretch-contrast.cl");
  private static final Property<Boolean> KEEP_COLORS =
      Property.flag("keep-colors", true, "Stretches red, green and blue alike");
  private static final Property<Boolean> PERCEPTUAL =
      Property.flag("perceptual", false, "Stretches sRGB values instead of linear light");

  StretchContrast() {
    super(
        "stretch-contrast",
        "Maps the least value to 0 and the greatest to 1",
        KEEP_COLORS,
        PERCEPTUAL);
  }

  @Override
  protected Call function(Values values, Call.Extremes extremes) {
    return CODE.call("stretch_contrast", extremes, constant(values.get(KEEP_COLORS)));
  }

  @Override
  protected Format format(Values values) {
    return values.get(PERCEPTUAL) ? Format.PERCEPTUAL : Format.LINEAR;
  }
}
