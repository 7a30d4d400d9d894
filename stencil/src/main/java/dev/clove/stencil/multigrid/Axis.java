package dev.clove.stencil.multigrid;

/**
 * One axis of one level. Its unknowns have the indices 1 to {@code extent - 2}. The cell beyond
 * them is a boundary node at a Dirichlet end, and otherwise a ghost.
 *
 * @param intervals 0 once the axis has collapsed to one node, along which nothing flows
 */
record Axis(long intervals, double length, Kind low, Kind high) {
  enum Kind {
    DIRICHLET,
    NEUMANN,
    PERIODIC
  }

  double spacing() {
    return length / (double) intervals;
  }

  boolean isCollapsed() {
    return intervals == 0;
  }

  boolean hasDirichlet() {
    return low == Kind.DIRICHLET || high == Kind.DIRICHLET;
  }

  /** The index of the node at the low end. */
  int first() {
    return low == Kind.DIRICHLET ? 0 : 1;
  }

  /** The index of the node at the high end. */
  long last() {
    return first() + intervals;
  }

  long extent() {
    return last() + (high == Kind.NEUMANN || isCollapsed() ? 2 : 1);
  }

  long unknowns() {
    return extent() - 2;
  }

  /**
   * Every other node. With no Dirichlet end, the last two intervals collapse: their coupling would
   * otherwise outweigh that of the longer axes, and stop the smoother from working along those.
   */
  Axis halved() {
    return new Axis(intervals == 2 && !hasDirichlet() ? 0 : intervals / 2, length, low, high);
  }
}
