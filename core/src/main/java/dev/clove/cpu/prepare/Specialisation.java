package dev.clove.cpu.prepare;

import dev.clove.cpu.Grid.Triple;
import dev.clove.cpu.lane.Batch;
import java.util.Map;

/**
 * All that one piece of generated code assumes of its launches.
 *
 * @param dimension the dimension along the lanes. Cooperating work-items fill them in the order of
 *     their flat local id instead.
 * @param ragged whether a row's last batch can be partly empty
 * @param interior whether the code declines batches that straddle an edge, to be simpler for the
 *     rest
 */
public record Specialisation(
    Assumptions assumptions, Batch batch, int dimension, boolean ragged, boolean interior) {
  /**
   * What follows from a launch alone.
   *
   * @param local the local size, or ones if the kernel cannot see it
   * @param offsets whether any global offset is not zero
   * @param narrow whether every size and global id is at most {@link #NARROW_LIMIT}
   * @param small whether every object has at most {@link #SMALL_LIMIT} bytes, so that no 32-bit
   *     index can wrap in or near one
   * @param held whether code may go by address: native access is granted, and no object can be
   *     freed during the launch
   * @param apart whether nothing that the kernel writes overlaps another of its objects
   * @param fixed the values of some words of the {@link Inputs}, by index
   */
  public record Assumptions(
      Triple local,
      boolean offsets,
      boolean narrow,
      boolean small,
      boolean held,
      boolean apart,
      Map<Integer, Integer> fixed) {
    public static final long NARROW_LIMIT = 1 << 30;
    public static final long SMALL_LIMIT = (1L << 31) - (1 << 26);
  }

  /** One work-item at a time, along a dimension. */
  public static Specialisation scalar(Assumptions assumptions, int dimension) {
    return new Specialisation(assumptions, Batch.SCALAR, dimension, false, false);
  }

  /** The same for every batch. */
  public Specialisation general() {
    return new Specialisation(assumptions, batch, dimension, ragged, false);
  }

  /** A work-group's row length, padded so that batches hold whole rows or lie within one. */
  long paddedRow() {
    long row = assumptions.local().x();
    return row >= batch.lanes()
        ? Math.ceilDiv(row, batch.lanes()) * batch.lanes()
        : Long.highestOneBit(2 * row - 1);
  }

  /** How many batches of a kernel are under way at once on one thread. */
  public int batches(PreparedKernel kernel) {
    Triple local = assumptions.local();
    return kernel.cooperates()
        ? (int) Math.ceilDiv(paddedRow() * local.y() * local.z(), batch.lanes())
        : 1;
  }

  /** How many work-items of a kernel are under way at once on one thread, padding included. */
  public int items(PreparedKernel kernel) {
    return batches(kernel) * batch.lanes();
  }
}
