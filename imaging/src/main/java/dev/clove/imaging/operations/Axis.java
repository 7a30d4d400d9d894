package dev.clove.imaging.operations;

import dev.clove.imaging.Region;
import java.util.function.UnaryOperator;

/** The direction of one pass of a separable filter. */
enum Axis {
  ACROSS,
  DOWN;

  /** From a region to all that lies within a distance of it along this axis. */
  UnaryOperator<Region> reach(int distance) {
    return region -> this == ACROSS ? region.grown(distance, 0) : region.grown(0, distance);
  }
}
