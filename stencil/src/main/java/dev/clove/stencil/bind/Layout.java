package dev.clove.stencil.bind;

import dev.clove.DeviceInfo;
import dev.clove.Scalar;
import dev.clove.stencil.model.Region;
import java.util.ArrayList;
import java.util.List;

/**
 * Where the cells of a grid lie in its buffer. It follows from the type, the shape and the length
 * of the device's cache lines, so grids that agree in those can trade buffers.
 *
 * <p>Rows are padded to whole cache lines, and it is the first cell after the likely ghost cells
 * that starts a line, since that is where most sweeps start.
 */
public record Layout(Scalar type, List<Long> shape, int lineBytes) {
  /** Cells before and after the grid, into which a vector at the end of a row may reach. */
  private static final int SLACK = 64;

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

  /** The layout for a device. */
  public static Layout on(DeviceInfo device, Scalar type, List<Long> shape) {
    return new Layout(type, shape, device.type() == DeviceInfo.Type.CPU ? 64 : 128);
  }

  /** A single row, which is the same on every device. */
  public static Layout row(Scalar type, long length) {
    return new Layout(type, List.of(length), 64);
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
    long line = lineBytes / type.bytes();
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

  /** The indices of a cell, with all cells counted in C order. */
  public List<Long> indices(long cell) {
    List<Long> indices = new ArrayList<>();
    long rest = cell;
    for (long extent : shape.reversed()) {
      indices.addFirst(rest % extent);
      rest /= extent;
    }
    return indices;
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
