package dev.clove.stencil.bind;

import dev.clove.Scalar;
import dev.clove.stencil.model.Region;
import java.util.List;

/**
 * Where the cells of a grid lie in its buffer. It follows from the type and the shape alone, so
 * grids that agree in those can trade buffers.
 *
 * <p>Rows are padded to whole cache lines, and it is the first cell after the likely ghost cells
 * that starts a line, since that is where most sweeps start.
 */
public record Layout(Scalar type, List<Long> shape) {
  /** Cells before and after the grid, into which a vector at the end of a row may reach. */
  private static final int SLACK = 64;

  private static final int LINE_BYTES = 128;
  private static final int WIDEST_VECTOR = 8;
  private static final int WIDEST_HALO = 8;
  private static final int PAGE_BYTES = 4096;
  private static final double MOST_CELLS = 0x1p48;

  public Layout {
    shape = List.copyOf(shape);
    if (type != Scalar.FLOAT && type != Scalar.DOUBLE) {
      throw new IllegalArgumentException("a grid holds float or double, not " + type);
    }
    if (shape.isEmpty() || shape.size() > Region.MAX_RANK) {
      throw new IllegalArgumentException(
          "a grid has 1 to " + Region.MAX_RANK + " axes, not " + shape.size());
    }
    if (shape.stream().anyMatch(extent -> extent < 1)) {
      throw new IllegalArgumentException("every size of a grid must be positive: " + shape);
    }
    if (shape.stream().mapToDouble(extent -> extent).reduce(1, (a, b) -> a * b) > MOST_CELLS) {
      throw new IllegalArgumentException("the shape " + shape + " is too large");
    }
  }

  public int rank() {
    return shape.size();
  }

  public long extent(int axis) {
    return shape.get(axis);
  }

  public long cells() {
    return shape.stream().reduce(1L, (a, b) -> a * b);
  }

  /** The distance in the buffer between neighbours along an axis. */
  public long stride(int axis) {
    if (axis == rank() - 1) {
      return 1;
    }
    long row = shape.getLast();
    long line = LINE_BYTES / type.bytes();
    if (axis == rank() - 2) {
      long unit = row >= 4 * line ? line : row >= WIDEST_VECTOR ? WIDEST_VECTOR : 1;
      return Math.ceilDiv(row, unit) * unit;
    }
    // Planes that lie whole pages apart would compete for the same sets of a cache.
    long plane = stride(axis + 1) * extent(axis + 1);
    return plane * type.bytes() % PAGE_BYTES == 0 ? plane + line : plane;
  }

  /** Where the first cell lies. */
  public long origin() {
    long spare = shape.getLast() % (4 * WIDEST_HALO);
    return SLACK - (spare % 2 == 0 && spare <= 2 * WIDEST_HALO ? spare / 2 : 1);
  }

  /** Where a row starts, with all rows counted in C order. */
  public long rowStart(long row) {
    long start = origin();
    long rest = row;
    for (int axis = rank() - 2; axis >= 0; axis--) {
      start += rest % extent(axis) * stride(axis);
      rest /= extent(axis);
    }
    return start;
  }

  /** The length of the buffer. */
  public long length() {
    return SLACK + stride(0) * extent(0) + SLACK;
  }

  @Override
  public String toString() {
    return type + shape.toString();
  }
}
