package dev.clove.imaging.operations;

import dev.clove.imaging.model.Call;
import dev.clove.imaging.model.Code;
import dev.clove.imaging.model.CompositeOperation;
import dev.clove.imaging.model.Format;
import dev.clove.imaging.model.Property;
import dev.clove.imaging.model.Values;
import java.util.List;

/** Porter and Duff's "over", with {@code aux} on top. */
final class Over extends CompositeOperation {
  private static final Code CODE = Code.of(Over.class, "over.cl");
  private static final Property<Boolean> SRGB =
      Property.flag("srgb", false, "Blends sRGB values instead of linear light");

  Over() {
    super("over", "Lays aux over the input", SRGB);
  }

  @Override
  public List<String> aliases() {
    return List.of("svg:src-over", "src-over");
  }

  @Override
  protected Format format(Values values) {
    return values.get(SRGB) ? Format.PERCEPTUAL_PREMULTIPLIED : Format.PREMULTIPLIED;
  }

  @Override
  protected Call function(Values values) {
    return CODE.call("over");
  }
}
