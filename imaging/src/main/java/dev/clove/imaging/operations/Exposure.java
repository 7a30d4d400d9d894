package dev.clove.imaging.operations;

import dev.clove.imaging.model.Call;
import dev.clove.imaging.model.Code;
import dev.clove.imaging.model.PointOperation;
import dev.clove.imaging.model.Property;
import dev.clove.imaging.model.Values;

/** Moves the black and white points, the latter in stops. */
final class Exposure extends PointOperation {
  private static final double NARROWEST = 1e-6;
  private static final Code CODE = Code.of(Exposure.class, "exposure.cl");
  private static final Property<Double> BLACK_LEVEL =
      Property.real("black-level", 0, -0.1, 0.1, "The light that becomes black");
  private static final Property<Double> EXPOSURE =
      Property.real("exposure", 0, "Each stop doubles the light");

  Exposure() {
    super("exposure", "Brightens or darkens by stops", BLACK_LEVEL, EXPOSURE);
  }

  @Override
  protected Call function(Values values) {
    double black = values.get(BLACK_LEVEL);
    double white = Math.pow(2, -values.get(EXPOSURE));
    return CODE.call("exposure", black, 1 / Math.max(white - black, NARROWEST));
  }
}
