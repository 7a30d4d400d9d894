package dev.clove.imaging.operations;

import dev.clove.imaging.model.Call;
import dev.clove.imaging.model.Code;
import dev.clove.imaging.model.CompositeOperation;
import dev.clove.imaging.model.Format;
import dev.clove.imaging.model.Property;
import dev.clove.imaging.model.Values;
import java.util.List;

/** One of SVG's ways to join two premultiplied pixels. */
abstract class Blend extends CompositeOperation {
  private static final Property<Boolean> SRGB =
      Property.flag("srgb", false, "Blends sRGB values instead of linear light");

  private final Code code;

  /** The file {@code NAME.cl} has {@code NAME(pixel, aux)}. */
  Blend(String name, String summary) {
    super(name, summary, SRGB);
    code = Code.of(Blend.class, name + ".cl");
  }

  @Override
  public List<String> aliases() {
    return List.of("svg:" + name());
  }

  @Override
  protected final Format format(Values values) {
    return values.get(SRGB) ? Format.PERCEPTUAL_PREMULTIPLIED : Format.PREMULTIPLIED;
  }

  @Override
  protected final Call function(Values values) {
    return code.call(name());
  }
}
