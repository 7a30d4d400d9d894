package dev.clove.imaging.operations;

import dev.clove.imaging.Abyss;
import dev.clove.imaging.model.AreaOperation;
import dev.clove.imaging.model.Format;
import dev.clove.imaging.model.Plane;
import dev.clove.imaging.model.Property;
import dev.clove.imaging.model.Values;

/** The greatest value of each straight channel in a square. */
final class BoxMax extends AreaOperation {
  private static final Property<Integer> RADIUS =
      Property.integer("radius", 4, 0, Box.LARGEST_RADIUS, "The square is 2 * radius + 1 wide");
  private static final Property<Abyss> ABYSS_POLICY =
      Property.choice("abyss-policy", Abyss.CLAMP, "What lies beyond the input");

  BoxMax() {
    super("box-max", "The greatest value of each channel in a square", RADIUS, ABYSS_POLICY);
  }

  @Override
  protected Plane filter(Values values, Plane input) {
    return Box.MAXIMUM.of(input, values.get(RADIUS), values.gpu());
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
