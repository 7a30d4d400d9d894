package dev.clove.fdfd.yee;

import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;

/** The indices of a cell, and of the node at its low corner. They may lie beyond the grid. */
public record Cell(int i, int j, int k) {
  public static Cell of(IntUnaryOperator index) {
    return new Cell(index.applyAsInt(0), index.applyAsInt(1), index.applyAsInt(2));
  }

  public int along(int axis) {
    return axis == 0 ? i : axis == 1 ? j : k;
  }

  public Cell with(int axis, int index) {
    return new Cell(axis == 0 ? index : i, axis == 1 ? index : j, axis == 2 ? index : k);
  }

  public Cell moved(int axis, int by) {
    return with(axis, along(axis) + by);
  }

  /** Visits the cells from this one to {@code last}, both included, in the arrays' order. */
  void through(Cell last, Consumer<Cell> visitor) {
    for (int x = i; x <= last.i; x++) {
      for (int y = j; y <= last.j; y++) {
        for (int z = k; z <= last.k; z++) {
          visitor.accept(new Cell(x, y, z));
        }
      }
    }
  }
}
