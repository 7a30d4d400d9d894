package dev.clove.imaging.operations;

import dev.clove.imaging.Abyss;
import dev.clove.imaging.model.AreaOperation;
import dev.clove.imaging.model.Format;
import dev.clove.imaging.model.Plane;
import dev.clove.imaging.model.Property;
import dev.clove.imaging.model.Values;

/** The greatest or the least value of each straight channel in a square. */
final class BoxExtreme extends AreaOperation {
  private static final Property<Integer> RADIUS =
      Property.integer("radius", 4, 0, Box.LARGEST_RADIUS, "The square is 2 * radius + 1 wide");
  private static final Property<Abyss> ABYSS_POLICY =
      Property.choice("abyss-policy", Abyss.CLAMP, "What lies beyond the input");

  private final Box extreme;

  private BoxExtreme(String name, String adjective, Box extreme) {
    super(name, "The " + adjective + " value of each channel in a square", RADIUS, ABYSS_POLICY);
    this.extreme = extreme;
  }

  static BoxExtreme maximum() {
    return new BoxExtreme("box-max", "greatest", Box.MAXIMUM);
  }

  static BoxExtreme minimum() {
    return new BoxExtreme("box-min", "least", Box.MINIMUM);
  }

  @Override
  protected Plane filter(Values values, Plane input) {
    return extreme.of(input, values.get(RADIUS), values.gpu());
  }

  @Override
  protected Format format(Values values) {
    return Format.LINEAR;
  }

  @Override
  protected Abyss abyss(Values values) {
    return values.get(ABYSS_POLICY);
  }
}
