package dev.clove.stencil.bind;

import dev.clove.stencil.model.Region;
import dev.clove.stencil.model.Slice;
import dev.clove.stencil.model.Term;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** Turns regions into boxes, and refuses a range or a read that leaves its grid. */
final class Ranges {
  /** A read, as it was written and as it was resolved. */
  record Use(Term.Read read, Value.Load load) {}

  /** The axis of a grid on which an index's range is measured. */
  private record Ruler(String grid, long extent) {}

  private final Site site;

  Ranges(Site site) {
    this.site = site;
  }

  List<Box> ofTarget(String name, Layout layout, Region region) {
    if (region.isWhole()) {
      return List.of(Box.whole(layout));
    }
    if (region.rank() != layout.rank()) {
      throw site.error(
          "the left side has %s, but '%s' is %s, with %s"
              .formatted(
                  Site.count(region.rank(), "index", "indices"),
                  name,
                  layout,
                  Site.count(layout.rank(), "axis", "axes")));
    }
    return boxes(
        region, layout.shape().stream().map(extent -> new Ruler(name, extent)).toList(), List.of());
  }

  List<Box> ofReduction(Region region, int rank, List<Use> uses) {
    List<Slice> inferred = Collections.nCopies(rank, new Slice.Inferred());
    Region stated = region.isWhole() ? new Region(List.of(), List.of(inferred), false) : region;
    List<Box> boxes =
        boxes(stated, IntStream.range(0, rank).mapToObj(axis -> ruler(axis, uses)).toList(), uses);
    if (!Dependences.areDisjoint(boxes)) {
      throw site.error(
          "the parts of this reduction's domain overlap: "
              + boxes.stream().map(Box::axes).toList());
    }
    return boxes;
  }

  private List<Box> boxes(Region region, List<Ruler> rulers, List<Use> uses) {
    List<Box> boxes = new ArrayList<>();
    for (List<Slice> slices : region.boxes()) {
      List<Progression> axes = new ArrayList<>();
      for (int axis = 0; axis < slices.size(); axis++) {
        axes.add(
            switch (slices.get(axis)) {
              case Slice.Stated slice ->
                  resolve(slice, axis, rulers.get(axis), region.mayBeEmpty());
              case Slice.Inferred _ -> infer(axis, rulers.get(axis), uses);
            });
      }
      if (axes.stream().allMatch(range -> range.count() > 0)) {
        boxes.add(new Box(axes));
      }
    }
    return boxes;
  }

  private Progression resolve(Slice.Stated slice, int axis, Ruler ruler, boolean mayBeEmpty) {
    long extent = ruler.extent();
    boolean rising = slice.step() > 0;
    long start = slice.start() == null ? (rising ? 0 : extent - 1) : fromEnd(slice.start(), extent);
    long stop = slice.stop() == null ? (rising ? extent : -1) : fromEnd(slice.stop(), extent);
    long count = Math.ceilDiv(stop - start, slice.step());
    String range = "the range " + site.printer().index(axis) + "=" + slice;
    String grid = "'%s', which has 0 to %s on axis %s".formatted(ruler.grid(), extent - 1, axis);
    if (count <= 0 && mayBeEmpty) {
      return new Progression(0, 1, 0);
    }
    if (count <= 0) {
      throw site.error(range + " is empty in " + grid);
    }
    long low = rising ? start : stop + 1;
    long high = rising ? stop - 1 : start;
    if (low < 0 || high >= extent) {
      throw site.error("%s spans %s to %s, outside %s".formatted(range, low, high, grid));
    }
    return new Progression(
        rising ? start : start + (count - 1) * slice.step(), Math.abs(slice.step()), count);
  }

  private static long fromEnd(long index, long extent) {
    return index < 0 ? index + extent : index;
  }

  /** The grid in which the range is written, else the first that has the index alone or shifted. */
  private Ruler ruler(int axis, List<Use> uses) {
    Ruler best = null;
    int bestFit = 0;
    for (Use use : uses) {
      for (int d = 0; d < use.load().subscripts().size(); d++) {
        Subscript subscript = use.load().subscripts().get(d);
        int fit = 0;
        if (use.read().subscripts().get(d).equals(new Term.Index(axis, true))) {
          fit = 3;
        } else if (subscript.axis() == axis && subscript.isShift()) {
          fit = subscript.offset() == 0 ? 2 : 1;
        }
        if (fit > bestFit) {
          bestFit = fit;
          best = new Ruler(use.read().grid(), use.load().store().layout().extent(d));
        }
      }
    }
    if (best == null) {
      String index = site.printer().index(axis);
      throw site.error(
          "the range of '%s' is measured on a grid that is read as u[%s] or u[%s+1], and there is none"
              .formatted(index, index, index));
    }
    return best;
  }

  /** The part of the ruler's axis at which no shifted read leaves its grid. */
  private Progression infer(int axis, Ruler ruler, List<Use> uses) {
    long start = 0;
    long stop = ruler.extent();
    String index = site.printer().index(axis);
    for (Use use : uses) {
      for (int d = 0; d < use.load().subscripts().size(); d++) {
        Subscript subscript = use.load().subscripts().get(d);
        long extent = use.load().store().layout().extent(d);
        if (subscript.axis() != axis || !subscript.isShift()) {
          continue;
        }
        if (subscript.offset() == 0 && extent != ruler.extent()) {
          throw site.error(
              use.read().position(),
              "'%s' runs over 0 to %s in '%s', but over 0 to %s in '%s': give it a range"
                  .formatted(
                      index, ruler.extent() - 1, ruler.grid(), extent - 1, use.read().grid()));
        }
        start = Math.max(start, Math.negateExact(subscript.offset()));
        stop = Math.min(stop, Math.subtractExact(extent, subscript.offset()));
      }
    }
    if (start >= stop) {
      throw site.error("there is no '" + index + "' at which every read is inside its grid");
    }
    return Progression.between(start, stop);
  }

  void checkInside(List<Use> uses, List<Box> boxes) {
    for (Use use : uses) {
      for (Box box : boxes) {
        for (int d = 0; d < use.load().subscripts().size(); d++) {
          Subscript subscript = use.load().subscripts().get(d);
          long extent = use.load().store().layout().extent(d);
          long low = subscript.lowest(box);
          long high = subscript.highest(box);
          if (low < 0 || high >= extent) {
            String cause =
                subscript.isConstant()
                    ? ""
                    : ", for %s = %s"
                        .formatted(
                            site.printer().index(subscript.axis()), box.axis(subscript.axis()));
            throw site.error(
                use.read().position(),
                "%s reads %s on axis %s%s, but '%s' has 0 to %s"
                    .formatted(
                        site.printer().print(use.read()),
                        low == high ? low : low + " to " + high,
                        d,
                        cause,
                        use.read().grid(),
                        extent - 1));
          }
        }
      }
    }
  }
}
