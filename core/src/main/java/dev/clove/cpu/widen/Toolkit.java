package dev.clove.cpu.widen;

import dev.clove.cpu.lane.Slots;
import dev.clove.cpu.lane.StepBuilder;

/** The generators that know of lanes but not of the kernel, all appending to one builder. */
record Toolkit(
    StepBuilder out,
    LaneMath math,
    Permutations permutations,
    Conversions conversions,
    Operations operations,
    LaneLoop loop) {

  static Toolkit on(StepBuilder out, int registerBits, Slots slots) {
    LaneMath math = new LaneMath(out, registerBits);
    LaneLoop loop = new LaneLoop(math, slots);
    Conversions conversions = new Conversions(math);
    Operations operations = new Operations(math, new Division(math, loop), conversions);
    return new Toolkit(out, math, new Permutations(math), conversions, operations, loop);
  }
}
