package dev.clove.cpu.lane;

import java.util.List;

/**
 * A kernel that is ready to print. Each routine is the work of one batch.
 *
 * @param phases how many of the first routines are phases: one to start the kernel, and one to
 *     resume it after each barrier. The rest are parts cut out of them.
 * @param states where the frame's ints hold, for each batch of a work-group, the phase that it runs
 *     next or {@link #FINISHED}. A kernel of one phase keeps no states.
 */
public record LaneProgram(
    Batch batch,
    Operand.Item item,
    List<List<Step>> routines,
    int phases,
    int states,
    Slots slots) {
  public static final int FINISHED = -1;

  /**
   * Where in the frame's ints interior code counts the batches that it declines. Their items
   * follow.
   */
  public static final int DECLINED = 0;

  /** There is room for so many, or for those of a work-group. */
  public static final int MOST_DECLINED = 512;

  @Override
  public String toString() {
    return Listing.of(this);
  }
}
