package dev.clove.imaging.operations;

import dev.clove.imaging.model.AreaOperation;
import dev.clove.imaging.model.Plane;
import dev.clove.imaging.model.Property;
import dev.clove.imaging.model.Values;

/** The mean of a square. The result is larger than the input by the radius. */
final class BoxBlur extends AreaOperation {
  private static final Property<Integer> RADIUS =
      Property.integer("radius", 4, 0, Box.LARGEST_RADIUS, "The square is 2 * radius + 1 wide");

  BoxBlur() {
    super("box-blur", "The mean of a square", RADIUS);
  }

  @Override
  protected Plane filter(Values values, Plane input) {
    int radius = values.get(RADIUS);
    return Box.MEAN
        .of(input, radius, values.gpu())
        .withBounds(input.bounds().grown(radius, radius));
  }
}
