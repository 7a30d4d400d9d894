package dev.clove.imaging.operations;

import dev.clove.imaging.Colour;
import dev.clove.imaging.Region;
import dev.clove.imaging.model.Plane;
import dev.clove.imaging.model.Property;
import dev.clove.imaging.model.SourceOperation;
import dev.clove.imaging.model.Values;
import java.util.Map;

/** A rectangle of one colour, on whole pixels. */
final class Rectangle extends SourceOperation {
  private static final Property<Double> X = Property.real("x", 42, "The first column");
  private static final Property<Double> Y = Property.real("y", 42, "The first row");
  private static final Property<Double> WIDTH =
      Property.real("width", 23, 0, Double.MAX_VALUE, "The number of columns");
  private static final Property<Double> HEIGHT =
      Property.real("height", 42, 0, Double.MAX_VALUE, "The number of rows");
  private static final Property<Colour> COLOR = Property.colour("color", "green", "The colour");

  Rectangle() {
    super("rectangle", "A rectangle of one colour", X, Y, WIDTH, HEIGHT, COLOR);
  }

  @Override
  protected Plane source(Values values) {
    long x = values.get(X).intValue();
    long y = values.get(Y).intValue();
    Region region =
        Region.between(x, y, x + values.get(WIDTH).intValue(), y + values.get(HEIGHT).intValue());
    return new SolidColor()
        .source(values.forPart(Map.of("value", values.get(COLOR))))
        .withBounds(region);
  }
}
