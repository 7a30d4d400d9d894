package dev.clove.stencil.divide;

import dev.clove.stencil.bind.Store;

/** A box of cells that a block holds during a round. Windows onto one grid may overlap. */
final class Window {
  final int number;

  /** The grid whose cells it has at the point that the analysis has reached. */
  Store grid;

  /** The cells that must be right at that point. */
  Cells needed;

  /** All that it ever holds. */
  Cells extent;

  Window(int number, Store grid, Cells cells) {
    this.number = number;
    this.grid = grid;
    needed = cells;
    extent = cells;
  }

  /** Whether holding these cells too would add few that nothing reads. */
  boolean suits(Cells cells) {
    return needed.gap(cells) <= cells.count() / 2
        && extent.gap(cells) <= cells.count() / 2 + extent.count() / 8;
  }

  void need(Cells cells) {
    needed = needed.hull(cells);
    extent = extent.hull(needed);
  }

  /** Notes that all of these cells are written, so that their earlier values do not matter. */
  void overwrite(Cells cells) {
    Cells common = needed.intersection(cells);
    if (!common.isEmpty()) {
      needed = needed.around(common).stream().reduce(needed.with(0, 0, 0), Cells::hull);
    }
  }

  long bytes(Cells cells) {
    return cells.count() * grid.layout().type().bytes();
  }
}
