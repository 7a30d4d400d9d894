package dev.clove.imaging.operations;

import dev.clove.imaging.model.Call;
import dev.clove.imaging.model.Code;
import dev.clove.imaging.model.CompositeOperation;
import dev.clove.imaging.model.Format;
import dev.clove.imaging.model.Property;
import dev.clove.imaging.model.Values;
import java.util.List;

/** SVG's blend mode "difference". */
final class Difference extends CompositeOperation {
  private static final Code CODE = Code.of(Difference.class, "difference.cl");
  private static final Property<Boolean> SRGB =
      Property.flag("srgb", false, "Blends sRGB values instead of linear light");

  Difference() {
    super("difference", "The distance between the input and aux", SRGB);
  }

  @Override
  public List<String> aliases() {
    return List.of("svg:difference");
  }

  @Override
  protected Call function(Values values) {
    return CODE.call("difference");
  }

  @Override
  protected Format format(Values values) {
    return values.get(SRGB) ? Format.PERCEPTUAL_PREMULTIPLIED : Format.PREMULTIPLIED;
  }
}
