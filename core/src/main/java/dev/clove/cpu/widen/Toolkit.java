package dev.clove.cpu.widen;

import dev.clove.compiler.ir.Kind;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.cpu.classify.Shape.Indexed;
import dev.clove.cpu.lane.Operand;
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

  /** {@code base + scale * extend(index)}, for one lane of an indexed value. */
  Operand sum(Operand base, Indexed shape, Operand index) {
    Operand extended =
        conversions.extend(new Lanes(Kind.I32, index), Kind.I64, shape.signed()).first();
    return out.compute(Arithmetic.ADD, base, out.compute(Arithmetic.MUL, extended, shape.scale()));
  }

  static Toolkit on(StepBuilder out, int registerBits, Slots slots) {
    LaneMath math = new LaneMath(out, registerBits);
    LaneLoop loop = new LaneLoop(math, slots);
    Conversions conversions = new Conversions(math);
    Operations operations = new Operations(math, new Division(math, loop), conversions);
    return new Toolkit(out, math, new Permutations(math), conversions, operations, loop);
  }
}
