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

  /** Runs the passes on a batch's steps. A work-group has {@code batches} batches. */
  public static LaneProgram of(
      List<Step> steps, Batch batch, Operand.Item item, int batches, Names names, Slots slots) {
    Homes homes = new Homes(batch, item, batches, names, slots);
    int states = slots.reserve(LaneType.INT, batches);
    List<List<Step>> phases = new Phases(names, homes, states).split(DeadSteps.remove(steps));
    homes.keepAcrossBarriers(phases);
    Cutter cutter = new Cutter(names, phases);
    List<List<Step>> routines = cutter.cut();
    for (int phase = 0; phase < phases.size(); phase++) {
      homes.share(cutter.family(phase));
    }
    return new LaneProgram(
        batch, item, routines.stream().map(homes::rewrite).toList(), phases.size(), states, slots);
  }

  @Override
  public String toString() {
    return Listing.of(this);
  }
}
