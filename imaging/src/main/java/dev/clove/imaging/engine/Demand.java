package dev.clove.imaging.engine;

import dev.clove.imaging.Abyss;
import dev.clove.imaging.Region;
import dev.clove.imaging.model.Step;
import java.util.List;
import java.util.stream.Stream;

/** Regions of interest, which flow from a step's output back to its input. */
final class Demand {
  private Demand() {}

  /** What a step reads to give {@code region}. */
  static Region of(Step step, Region region) {
    if (region.isEmpty()) {
      return region;
    }
    return switch (step) {
      case Step.Read _, Step.Generate _, Step.Point _ -> region;
      case Step.Shift(int columns, int rows) -> region.moved(-columns, -rows);
      case Step.Pass pass -> pass.needs().apply(region);
      case Step.Clip(Region inside, Abyss abyss) ->
          switch (abyss) {
            case NONE, BLACK, WHITE -> region.intersection(inside);
            case CLAMP -> clamped(region, inside);
            case LOOP -> wrapped(region, inside);
          };
    };
  }

  /** Cuts a region at a loop's seams, so that no piece reads two opposite edges and all between. */
  static List<Region> pieces(Step step, Region region) {
    if (!(step instanceof Step.Clip(Region inside, Abyss abyss)) || abyss != Abyss.LOOP) {
      return List.of(region);
    }
    int x = seam(region.x(), region.width(), inside.x(), inside.width());
    int y = seam(region.y(), region.height(), inside.y(), inside.height());
    return Stream.of(
            Region.between(region.x(), region.y(), x, y),
            Region.between(x, region.y(), region.right(), y),
            Region.between(region.x(), y, x, region.bottom()),
            Region.between(x, y, region.right(), region.bottom()))
        .filter(piece -> !piece.isEmpty())
        .toList();
  }

  private static int seam(int start, int length, int origin, int period) {
    return start
        + (length >= period
            ? length
            : Math.min(length, period - Math.floorMod(start - origin, period)));
  }

  private static Region clamped(Region region, Region inside) {
    return Region.between(
        Math.clamp(region.x(), inside.x(), inside.right() - 1),
        Math.clamp(region.y(), inside.y(), inside.bottom() - 1),
        Math.clamp(region.right(), inside.x() + 1, inside.right()),
        Math.clamp(region.bottom(), inside.y() + 1, inside.bottom()));
  }

  private static Region wrapped(Region region, Region inside) {
    int x = inside.x() + Math.floorMod(region.x() - inside.x(), inside.width());
    int y = inside.y() + Math.floorMod(region.y() - inside.y(), inside.height());
    boolean allColumns = x + region.width() > inside.right();
    boolean allRows = y + region.height() > inside.bottom();
    return new Region(
        allColumns ? inside.x() : x,
        allRows ? inside.y() : y,
        allColumns ? inside.width() : region.width(),
        allRows ? inside.height() : region.height());
  }
}
