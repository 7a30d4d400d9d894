package dev.clove.imaging.operations;

import dev.clove.imaging.Region;
import dev.clove.imaging.model.Operation;
import dev.clove.imaging.model.Plane;
import dev.clove.imaging.model.Property;
import dev.clove.imaging.model.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes a rectangle the bounds, even beyond the input's. With none given, that is the bounds of
 * {@code aux}, or else of the source that the input starts from.
 */
final class Crop extends Operation {
  private static final Property<Double> X = Property.real("x", 0, "The first column");
  private static final Property<Double> Y = Property.real("y", 0, "The first row");
  private static final Property<Double> WIDTH =
      Property.real("width", 0, 0, Double.MAX_VALUE, "The number of columns");
  private static final Property<Double> HEIGHT =
      Property.real("height", 0, 0, Double.MAX_VALUE, "The number of rows");
  private static final Property<Boolean> RESET_ORIGIN =
      Property.flag("reset-origin", false, "Moves the rectangle to 0,0");

  Crop() {
    super(
        "crop",
        "Keeps a rectangle",
        Pads.INPUT_AND_AUX,
        List.of(X, Y, WIDTH, HEIGHT, RESET_ORIGIN));
  }

  @Override
  protected Plane build(Values values, Plane input, @Nullable Plane aux) {
    long x = values.get(X).intValue();
    long y = values.get(Y).intValue();
    long width = values.get(WIDTH).intValue();
    long height = values.get(HEIGHT).intValue();
    Region region =
        (x | y | width | height) == 0
            ? (aux == null ? values.source() : aux.bounds())
            : Region.between(x, y, x + width, y + height);
    Plane kept = input.crop(region);
    return values.get(RESET_ORIGIN) ? kept.shift(-region.x(), -region.y()) : kept;
  }
}
