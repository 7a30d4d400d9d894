package dev.clove.imaging.operations;

import dev.clove.imaging.model.Call;
import dev.clove.imaging.model.Code;
import dev.clove.imaging.model.CompositeOperation;
import dev.clove.imaging.model.Format;
import dev.clove.imaging.model.Plane;
import dev.clove.imaging.model.Property;
import dev.clove.imaging.model.Values;

/** Joins the straight colour of the input with that of {@code aux}, or else with a number. */
abstract class Arithmetic extends CompositeOperation {
  private final Code code;
  private final Property<Double> value;

  /**
   * The file {@code NAME.cl} has {@code NAME_aux(pixel, aux)} and {@code NAME_value(pixel, value)}.
   */
  Arithmetic(String name, String summary, Property<Double> value) {
    super(name, summary, value);
    this.code = Code.of(Arithmetic.class, name + ".cl");
    this.value = value;
  }

  @Override
  protected final Format format(Values values) {
    return Format.LINEAR;
  }

  @Override
  protected final Call function(Values values) {
    return code.call(name() + "_aux");
  }

  @Override
  protected final Plane alone(Values values, Plane input) {
    return input.as(Format.LINEAR).map(code.call(name() + "_value", values.get(value)));
  }
}
