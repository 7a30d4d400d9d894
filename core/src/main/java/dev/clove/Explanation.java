package dev.clove;

import java.util.List;

/**
 * How a kernel runs on a device.
 *
 * @param path the way in which it runs
 * @param lanes the work-items that run side by side in SIMD lanes: 1 off the vector path
 * @param dimension the dimension along which those work-items are neighbours
 * @param reason why the kernel takes this path
 * @param laneByLane the operations of a vectorised kernel that take one work-item at a time, each
 *     with its place in the source
 */
public record Explanation(
    Path path, int lanes, int dimension, String reason, List<String> laneByLane) {
  /** The ways in which a kernel can run. */
  public enum Path {
    /** Compiled by Clove, with work-items in SIMD lanes. */
    VECTOR,
    /** Compiled or interpreted by Clove, one work-item at a time on each thread. */
    SCALAR,
    /** Compiled and run by a driver. */
    DRIVER
  }

  /** Copies the list. */
  public Explanation {
    laneByLane = List.copyOf(laneByLane);
  }
}
