package dev.clove.imaging.operations;

import dev.clove.imaging.model.Call;
import dev.clove.imaging.model.Code;
import dev.clove.imaging.model.PointOperation;
import dev.clove.imaging.model.Property;
import dev.clove.imaging.model.Values;

/** Scales each colour's distance from the grey of the same luminance. */
final class Saturation extends PointOperation {
  private enum Space {
    NATIVE,
    CIE_LAB,
    CIE_YUV
  }

  private static final Code CODE = Code.of(Saturation.class, "saturation.cl");
  private static final Property<Double> SCALE =
      Property.real("scale", 1, 0, 10, "The factor of the distance from grey");
  private static final Property<Space> COLORSPACE =
      Property.choice("colorspace", Space.NATIVE, "Where that distance is measured");

  Saturation() {
    super("saturation", "Makes colours stronger or weaker", SCALE, COLORSPACE);
  }

  @Override
  protected Call function(Values values) {
    String function =
        switch (values.get(COLORSPACE)) {
          case NATIVE -> "saturation_rgb";
          case CIE_LAB -> "saturation_lab";
          case CIE_YUV -> "saturation_yuv";
        };
    return CODE.call(function, values.get(SCALE));
  }
}
