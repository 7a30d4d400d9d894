package dev.clove.imaging.operations;

import dev.clove.imaging.model.Call;
import dev.clove.imaging.model.Code;
import dev.clove.imaging.model.PointOperation;
import dev.clove.imaging.model.Values;
import java.util.List;

/** The negative, in linear light. */
final class InvertLinear extends PointOperation {
  private static final Code CODE = Code.of(InvertLinear.class, "invert-linear.cl");

  InvertLinear() {
    super("invert-linear", "The negative, in linear light");
  }

  @Override
  public List<String> aliases() {
    return List.of("invert");
  }

  @Override
  protected Call function(Values values) {
    return CODE.call("invert_linear");
  }
}
