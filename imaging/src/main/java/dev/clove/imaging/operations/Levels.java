package dev.clove.imaging.operations;

import dev.clove.imaging.model.Call;
import dev.clove.imaging.model.Code;
import dev.clove.imaging.model.PointOperation;
import dev.clove.imaging.model.Property;
import dev.clove.imaging.model.Values;

/** Maps one range of linear light onto another, without clipping. */
final class Levels extends PointOperation {
  private static final double NARROWEST = 1e-6;
  private static final Code CODE = Code.of(Levels.class, "levels.cl");
  private static final Property<Double> IN_LOW =
      Property.real("in-low", 0, "The light that becomes out-low");
  private static final Property<Double> IN_HIGH =
      Property.real("in-high", 1, "The light that becomes out-high");
  private static final Property<Double> OUT_LOW =
      Property.real("out-low", 0, "The start of the new range");
  private static final Property<Double> OUT_HIGH =
      Property.real("out-high", 1, "The end of the new range");

  Levels() {
    super("levels", "Maps one range of light onto another", IN_LOW, IN_HIGH, OUT_LOW, OUT_HIGH);
  }

  @Override
  protected Call function(Values values) {
    double from = values.get(IN_HIGH) - values.get(IN_LOW);
    double to = values.get(OUT_HIGH) - values.get(OUT_LOW);
    double gain = to / Math.copySign(Math.max(Math.abs(from), NARROWEST), from);
    return CODE.call("levels", values.get(IN_LOW), gain, values.get(OUT_LOW));
  }
}
