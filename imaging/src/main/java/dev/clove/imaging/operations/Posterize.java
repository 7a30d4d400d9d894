package dev.clove.imaging.operations;

import dev.clove.imaging.model.Call;
import dev.clove.imaging.model.Code;
import dev.clove.imaging.model.Format;
import dev.clove.imaging.model.PointOperation;
import dev.clove.imaging.model.Property;
import dev.clove.imaging.model.Values;

/** Rounds sRGB values to a few even steps. */
final class Posterize extends PointOperation {
  private static final Code CODE = Code.of(Posterize.class, "posterize.cl");
  private static final Property<Integer> LEVELS =
      Property.integer("levels", 8, 1, 64, "The number of steps from black to white");

  Posterize() {
    super("posterize", "Rounds sRGB values to a few steps", LEVELS);
  }

  @Override
  protected Call function(Values values) {
    return CODE.call("posterize", (float) values.get(LEVELS));
  }

  @Override
  protected Format format(Values values) {
    return Format.PERCEPTUAL;
  }
}
