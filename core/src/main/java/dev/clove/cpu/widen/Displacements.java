package dev.clove.cpu.widen;

import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.cpu.lane.LaneOp;
import dev.clove.cpu.lane.LaneType;
import dev.clove.cpu.lane.Operand;
import dev.clove.cpu.lane.Operand.Literal;
import dev.clove.cpu.lane.StepBuilder;
import dev.clove.cpu.prepare.Specialisation.Assumptions;

/**
 * Moves a constant out of an index, so that neighbouring elements are seen to be neighbours and
 * share a bounds check. In a small object, an index that would wrap lies outside either way.
 *
 * <pre>extend(i + c) * scale + k  →  extend(i) * scale + (c * scale + k)</pre>
 */
record Displacements(StepBuilder out, boolean smallObjects) {
  /** The two constants together bring no wrapped index back into a small object. */
  private static final long MODEST = ((1L << 31) - Assumptions.SMALL_LIMIT) / 2;

  /** An operand and the constant that some operation applies to it. */
  private record Split(Operand rest, long constant) {}

  Operand expose(Operand offset) {
    Split sum = split(offset, Arithmetic.ADD, 0);
    Split product = split(sum.rest(), Arithmetic.MUL, 1);
    Split shift = split(product.rest(), Arithmetic.SHL, 0);
    StepBuilder.Expression extension = out.definition(shift.rest());
    if (!smallObjects
        || extension == null
        || !extension.op().equals(new LaneOp.Compute(Op.Conversion.SIGN_EXTEND))) {
      return offset;
    }
    Split index = split(extension.operands().getFirst(), Arithmetic.ADD, 0);
    long scale = product.constant() << shift.constant();
    if (scale <= 0 || scale >= MODEST) {
      return offset;
    }
    Operand extended = out.convert(Op.Conversion.SIGN_EXTEND, index.rest(), LaneType.LONG);
    return out.compute(
        Arithmetic.ADD,
        out.compute(Arithmetic.MUL, extended, scale),
        index.constant() * scale + sum.constant());
  }

  private Split split(Operand value, Op op, long identity) {
    StepBuilder.Expression source = out.definition(value);
    return source != null
            && source.op().equals(new LaneOp.Compute(op))
            && source.operands().get(1) instanceof Literal(_, long constant)
            && constant > -MODEST
            && constant < MODEST
        ? new Split(source.operands().getFirst(), constant)
        : new Split(value, identity);
  }
}
