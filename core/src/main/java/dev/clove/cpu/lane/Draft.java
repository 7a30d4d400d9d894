package dev.clove.cpu.lane;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A widened kernel, before the passes that turn it into routines.
 *
 * @param batches how many a work-group has
 * @param scratch the places in the frame that the steps use
 */
public record Draft(
    List<Step> steps, Batch batch, Operand.Item item, int batches, Names names, Slots scratch) {

  /** Whether the steps need masks for 64-bit lanes. */
  public boolean usesLongMasks() {
    List<Operand> operands = new ArrayList<>();
    Step.walk(DeadSteps.remove(steps), step -> operands.addAll(step.operands()));
    return operands.stream().anyMatch(operand -> operand.type() == LaneType.LONG_MASK);
  }

  /**
   * Splits the steps at barriers, and cuts them into routines of at most {@code budget} weight. If
   * {@code located}, their accesses go by address.
   */
  public LaneProgram finish(int budget, boolean located) {
    Slots slots = scratch.copy();
    Homes homes = new Homes(this, slots);
    int states = slots.reserve(LaneType.INT, batches);
    List<List<Step>> phases = new Phases(names, homes, states).split(DeadSteps.remove(steps));
    homes.keepAcrossBarriers(phases);
    Cutter cutter = new Cutter(names, phases, budget);
    List<List<Step>> routines = cutter.cut();
    for (int phase = 0; phase < phases.size(); phase++) {
      homes.share(cutter.family(phase));
    }
    UnaryOperator<List<Step>> locate =
        routine -> DeadSteps.remove(new Locator(names, batch.registerBits()).locate(routine));
    return new LaneProgram(
        batch,
        item,
        routines.stream()
            .map(homes::rewrite)
            .map(located ? locate : UnaryOperator.identity())
            .toList(),
        phases.size(),
        states,
        slots);
  }
}
