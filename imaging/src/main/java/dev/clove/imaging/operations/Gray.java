package dev.clove.imaging.operations;

import dev.clove.imaging.model.Call;
import dev.clove.imaging.model.Code;
import dev.clove.imaging.model.PointOperation;
import dev.clove.imaging.model.Values;
import java.util.List;

/** Replaces each colour by its luminance. */
final class Gray extends PointOperation {
  private static final Code CODE = Code.of(Gray.class, "gray.cl");

  Gray() {
    super("gray", "Replaces each colour by its luminance");
  }

  @Override
  public List<String> aliases() {
    return List.of("grey");
  }

  @Override
  protected Call function(Values values) {
    return CODE.call("gray");
  }
}
