package dev.clove.imaging.operations;

import dev.clove.imaging.model.Call;
import dev.clove.imaging.model.Code;
import dev.clove.imaging.model.PointOperation;
import dev.clove.imaging.model.Property;
import dev.clove.imaging.model.Values;

/** Scales linear light about one half, and adds to it. */
final class BrightnessContrast extends PointOperation {
  private static final Code CODE = Code.of(BrightnessContrast.class, "brightness-contrast.cl");
  private static final Property<Double> CONTRAST =
      Property.real("contrast", 1, -5, 5, "The factor");
  private static final Property<Double> BRIGHTNESS =
      Property.real("brightness", 0, -3, 3, "The light to add");

  BrightnessContrast() {
    super(
        "brightness-contrast", "Scales light about one half, and adds to it", CONTRAST, BRIGHTNESS);
  }

  @Override
  protected Call function(Values values) {
    return CODE.call("brightness_contrast", values.get(CONTRAST), values.get(BRIGHTNESS));
  }
}
