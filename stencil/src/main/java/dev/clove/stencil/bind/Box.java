package dev.clove.stencil.bind;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A strided box of points. A point's counters say how many steps it lies from the first. */
public record Box(List<Progression> axes) {
  public Box {
    axes = List.copyOf(axes);
  }

  public static Box whole(Layout layout) {
    return new Box(layout.shape().stream().map(extent -> Progression.between(0, extent)).toList());
  }

  public int rank() {
    return axes.size();
  }

  public Progression axis(int axis) {
    return axes.get(axis);
  }

  public long points() {
    return axes.stream().mapToLong(Progression::count).reduce(1, Math::multiplyExact);
  }

  public Box with(int axis, Progression range) {
    List<Progression> changed = new ArrayList<>(axes);
    changed.set(axis, range);
    return new Box(changed);
  }

  /** How many cells lie between this box and the nearest face of a grid. */
  public long margin(Layout layout) {
    return IntStream.range(0, rank())
        .mapToLong(a -> Math.min(axis(a).start(), layout.extent(a) - 1 - axis(a).last()))
        .min()
        .orElseThrow();
  }
}
