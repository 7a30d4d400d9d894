package dev.clove.imaging.operations;

import static dev.clove.imaging.model.Call.constant;

import dev.clove.imaging.Abyss;
import dev.clove.imaging.model.AreaOperation;
import dev.clove.imaging.model.Call;
import dev.clove.imaging.model.Code;
import dev.clove.imaging.model.Format;
import dev.clove.imaging.model.Plane;
import dev.clove.imaging.model.Property;
import dev.clove.imaging.model.Values;

/**
 * Sobel's gradient of each channel. As in GEGL, the result is a pixel larger on each side, and
 * shows the gradient one pixel to the right of and below its place.
 */
final class EdgeSobel extends AreaOperation {
  private static final Code CODE = Code.of(EdgeSobel.class, "edge-sobel.cl");
  private static final Property<Boolean> HORIZONTAL =
      Property.flag("horizontal", true, "Measures the change across");
  private static final Property<Boolean> VERTICAL =
      Property.flag("vertical", true, "Measures the change down");
  private static final Property<Boolean> KEEP_SIGN =
      Property.flag("keep-sign", true, "With one direction, shows no change as one half");

  EdgeSobel() {
    super("edge-sobel", "Sobel's gradient of each channel", HORIZONTAL, VERTICAL, KEEP_SIGN);
  }

  @Override
  protected Plane filter(Values values, Plane input) {
    Call call =
        CODE.call(
            "edge_sobel",
            constant(values.get(HORIZONTAL)),
            constant(values.get(VERTICAL)),
            constant(values.get(KEEP_SIGN)));
    return input
        .gather(call, region -> region.grown(1, 1))
        .shift(1, 1)
        .withBounds(input.bounds().grown(1, 1));
  }

  @Override
  protected Format format(Values values) {
    return Format.LINEAR;
  }

  @Override
  protected Abyss abyss(Values values) {
    return Abyss.NONE;
  }
}
