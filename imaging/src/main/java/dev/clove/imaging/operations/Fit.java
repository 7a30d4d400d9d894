package dev.clove.imaging.operations;

import dev.clove.imaging.Abyss;
import dev.clove.imaging.Region;
import dev.clove.imaging.model.Operation;
import dev.clove.imaging.model.Plane;
import dev.clove.imaging.model.Property;
import dev.clove.imaging.model.Values;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Moves to the origin and shrinks to fit a size, keeping the aspect. It never enlarges. */
final class Fit extends Operation {
  private static final Property<Integer> WIDTH =
      Property.integer("width", 0, 0, Integer.MAX_VALUE, "The most columns, or 0 for any number");
  private static final Property<Integer> HEIGHT =
      Property.integer("height", 0, 0, Integer.MAX_VALUE, "The most rows, or 0 for any number");

  Fit() {
    super("fit", "Shrinks to fit a size, keeping the aspect", Pads.INPUT, List.of(WIDTH, HEIGHT));
  }

  @Override
  protected Plane build(Values values, Plane input, @Nullable Plane aux) {
    return within(limit(values.get(WIDTH)), limit(values.get(HEIGHT)), input, values);
  }

  private static int limit(int side) {
    return side == 0 ? Integer.MAX_VALUE : side;
  }

  /** An input without a size is left as it is. */
  static Plane within(int width, int height, Plane input, Values values) {
    Region bounds = input.bounds();
    if (bounds.isUnbounded() || bounds.isEmpty()) {
      return input;
    }
    Plane moved = input.shift(-bounds.x(), -bounds.y());
    double ratio = Math.min((double) width / bounds.width(), (double) height / bounds.height());
    if (ratio >= 1) {
      return moved;
    }
    int columns = Math.clamp(Math.round(ratio * bounds.width()), 1, width);
    int rows = Math.clamp(Math.round(ratio * bounds.height()), 1, height);
    Map<String, ?> scale =
        Map.of(
            "x", (double) columns / bounds.width(),
            "y", (double) rows / bounds.height(),
            "abyss-policy", Abyss.CLAMP);
    return new ScaleRatio()
        .apply(values.forPart(scale), moved, null)
        .crop(new Region(0, 0, columns, rows));
  }
}
