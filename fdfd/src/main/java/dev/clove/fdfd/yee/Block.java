package dev.clove.fdfd.yee;

import java.util.stream.IntStream;

/** A box between two nodes. A face is one with no depth along its normal. */
public record Block(Cell low, Cell high) {
  /** This block, flattened on to a plane. */
  Block at(int axis, int node) {
    return new Block(low.with(axis, node), high.with(axis, node));
  }

  /** The node of the low end for a negative side, and of the high end for a positive one. */
  int end(int axis, int side) {
    return (side < 0 ? low : high).along(axis);
  }

  int cells(int axis) {
    return high.along(axis) - low.along(axis);
  }

  /** Whether the two share some area when seen along an axis. */
  boolean shades(Block other, int normal) {
    return IntStream.range(0, 3)
        .filter(axis -> axis != normal)
        .allMatch(
            axis ->
                low.along(axis) < other.high.along(axis)
                    && other.low.along(axis) < high.along(axis));
  }
}
