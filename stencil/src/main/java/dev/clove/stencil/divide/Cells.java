package dev.clove.stencil.divide;

import dev.clove.stencil.bind.Box;
import dev.clove.stencil.bind.Progression;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A dense box of a grid's cells, from {@code low} up to {@code high}. It may be empty. */
public record Cells(long[] low, long[] high) implements Serializable {
  /** Takes cells that lie side by side in two boxes. Places count cells in C order. */
  public interface Runs<E extends Exception> {
    void accept(long inFirst, long inSecond, long count) throws E;
  }

  public static Cells whole(long... shape) {
    return new Cells(new long[shape.length], shape.clone());
  }

  public int rank() {
    return low.length;
  }

  public long extent(int axis) {
    return Math.max(0, high[axis] - low[axis]);
  }

  public long[] shape() {
    return IntStream.range(0, rank()).mapToLong(this::extent).toArray();
  }

  public long count() {
    return stride(-1);
  }

  public boolean isEmpty() {
    return count() == 0;
  }

  /** The distance between neighbours along an axis, in C order. */
  long stride(int axis) {
    long stride = 1;
    for (int later = axis + 1; later < rank(); later++) {
      stride *= extent(later);
    }
    return stride;
  }

  public Cells with(int axis, long from, long to) {
    var changed = new Cells(low.clone(), high.clone());
    changed.low[axis] = from;
    changed.high[axis] = to;
    return changed;
  }

  public Cells intersection(Cells other) {
    var common = new Cells(new long[rank()], new long[rank()]);
    Arrays.setAll(common.low, axis -> Math.max(low[axis], other.low[axis]));
    Arrays.setAll(common.high, axis -> Math.min(high[axis], other.high[axis]));
    return common;
  }

  /** The least box that holds both. */
  Cells hull(Cells other) {
    if (isEmpty() || other.isEmpty()) {
      return isEmpty() ? other : this;
    }
    var hull = new Cells(new long[rank()], new long[rank()]);
    Arrays.setAll(hull.low, axis -> Math.min(low[axis], other.low[axis]));
    Arrays.setAll(hull.high, axis -> Math.max(high[axis], other.high[axis]));
    return hull;
  }

  /** How many cells of the hull are in neither. */
  long gap(Cells other) {
    return hull(other).count() - count() - other.count() + intersection(other).count();
  }

  /** The cells outside a box that lies within this one, as slabs. */
  List<Cells> around(Cells inner) {
    List<Cells> slabs = new ArrayList<>();
    Cells rest = this;
    for (int axis = 0; axis < rank(); axis++) {
      slabs.add(rest.with(axis, low[axis], inner.low[axis]));
      slabs.add(rest.with(axis, inner.high[axis], high[axis]));
      rest = rest.with(axis, inner.low[axis], inner.high[axis]);
    }
    slabs.removeIf(Cells::isEmpty);
    return slabs;
  }

  /** Boxes of at most so many cells that follow each other in C order. */
  public Stream<Cells> parts(long most) {
    int axis = IntStream.range(0, rank()).filter(each -> stride(each) <= most).min().orElseThrow();
    long thickness = most / stride(axis);
    long along = Math.ceilDiv(extent(axis), thickness);
    return LongStream.range(0, count() / stride(axis - 1) * along)
        .mapToObj(
            part -> {
              long[] first =
                  indices(
                      part / along * stride(axis - 1) + part % along * thickness * stride(axis));
              var box = new Cells(first, high.clone());
              for (int outer = 0; outer <= axis; outer++) {
                box.high[outer] =
                    Math.min(high[outer], first[outer] + (outer == axis ? thickness : 1));
              }
              return box;
            });
  }

  /** The points of a strided box that lie here. There may be none. */
  Box clip(Box box) {
    List<Progression> axes = new ArrayList<>();
    for (int axis = 0; axis < rank(); axis++) {
      Progression range = box.axis(axis);
      long from = Math.max(0, Math.ceilDiv(low[axis] - range.start(), range.step()));
      long to = Math.min(range.count(), Math.ceilDiv(high[axis] - range.start(), range.step()));
      axes.add(
          new Progression(
              range.start() + from * range.step(), range.step(), Math.max(0, to - from)));
    }
    return new Box(axes);
  }

  static Cells spanning(Box box) {
    var cells = new Cells(new long[box.rank()], new long[box.rank()]);
    Arrays.setAll(cells.low, axis -> box.axis(axis).start());
    Arrays.setAll(cells.high, axis -> box.axis(axis).last() + 1);
    return cells;
  }

  Box toBox() {
    return new Box(
        IntStream.range(0, rank())
            .mapToObj(axis -> Progression.between(low[axis], high[axis]))
            .toList());
  }

  /** The indices of the cell at a place in C order. */
  public long[] indices(long place) {
    var indices = new long[rank()];
    Arrays.setAll(indices, axis -> low[axis] + place / stride(axis) % extent(axis));
    return indices;
  }

  /** Where a cell lies in C order. */
  public long place(long[] indices) {
    long place = 0;
    for (int axis = 0; axis < rank(); axis++) {
      place = place * extent(axis) + indices[axis] - low[axis];
    }
    return place;
  }

  /** The length of the runs in which these cells lie in a box that holds them. */
  long runLength(Cells outer) {
    int axis = rank() - 1;
    while (axis > 0 && extent(axis) == outer.extent(axis)) {
      axis--;
    }
    return stride(axis - 1);
  }

  /** Shows these cells in C order, in the longest runs that two boxes which hold them allow. */
  public <E extends Exception> void forEachRun(Cells first, Cells second, Runs<E> runs) throws E {
    long length = Math.min(runLength(first), runLength(second));
    for (long place = 0, count = count(); place < count; place += length) {
      long[] start = indices(place);
      runs.accept(first.place(start), second.place(start), length);
    }
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Cells cells
        && Arrays.equals(low, cells.low)
        && Arrays.equals(high, cells.high);
  }

  @Override
  public int hashCode() {
    return 31 * Arrays.hashCode(low) + Arrays.hashCode(high);
  }

  @Override
  public String toString() {
    return Arrays.toString(low) + " to " + Arrays.toString(high);
  }
}
