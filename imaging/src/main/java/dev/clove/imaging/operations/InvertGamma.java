package dev.clove.imaging.operations;

import dev.clove.imaging.model.Call;
import dev.clove.imaging.model.Code;
import dev.clove.imaging.model.Format;
import dev.clove.imaging.model.PointOperation;
import dev.clove.imaging.model.Values;

/** The negative, in sRGB values. */
final class InvertGamma extends PointOperation {
  private static final Code CODE = Code.of(InvertGamma.class, "invert-gamma.cl");

  InvertGamma() {
    super("invert-gamma", "The negative, in sRGB values");
  }

  @Override
  protected Call function(Values values) {
    return CODE.call("invert_gamma");
  }

  @Override
  protected Format format(Values values) {
    return Format.PERCEPTUAL;
  }
}
