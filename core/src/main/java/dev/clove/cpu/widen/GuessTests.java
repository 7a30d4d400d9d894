package dev.clove.cpu.widen;

import static dev.clove.compiler.ir.Op.Arithmetic.ADD;
import static dev.clove.compiler.ir.Op.Arithmetic.AND;
import static dev.clove.compiler.ir.Op.Arithmetic.SUB;
import static dev.clove.compiler.ir.Op.Comparison.EQ;
import static dev.clove.compiler.ir.Op.Comparison.SLE;
import static dev.clove.compiler.ir.Op.Comparison.SLT;
import static dev.clove.compiler.ir.Op.Comparison.ULE;
import static dev.clove.compiler.ir.Op.Comparison.ULT;

import dev.clove.compiler.ir.Facts;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Kind;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Op.Comparison;
import dev.clove.compiler.optimise.Ranges;
import dev.clove.cpu.classify.Guess;
import dev.clove.cpu.classify.Offsets;
import dev.clove.cpu.lane.Operand;
import dev.clove.cpu.lane.Operand.Literal;
import dev.clove.cpu.lane.Step.Mark;
import dev.clove.cpu.lane.StepBuilder;

/** Tests one {@link Guess} in scalars. The lanes of its linear operand lie from low to high. */
final class GuessTests {
  private final StepBuilder out;
  private final Values values;
  private final Mark wrong;
  private final Instruction in;
  private final int side;
  private final Offsets offsets;
  private final Facts facts;
  private final Kind kind;
  private final long span;
  private final Operand low;

  GuessTests(
      StepBuilder out, Values values, Ranges ranges, Mark wrong, Instruction in, Guess guess) {
    this.out = out;
    this.values = values;
    this.wrong = wrong;
    this.in = in;
    side = guess.side();
    offsets = guess.linear().offsets();
    facts = ranges.of(in.operand(side));
    kind = in.operand(side).type().kind();
    span = offsets.max() - offsets.min();
    low = out.compute(ADD, base(side), offsets.min());
  }

  /** {@code result} is the operation on the first lane. */
  void test(Operand result) {
    switch (in.op()) {
      case Comparison test -> comparison(test, base(1 - side));
      case Arithmetic op -> arithmetic(op, base(1 - side), result);
      default -> require(out.compare(EQ, base(0), Literal.ofInt(side == 1 ? 1 : 0)));
    }
  }

  private void comparison(Comparison test, Operand bound) {
    if (test == EQ || test == Comparison.NE) {
      require(out.compare(ULT, number(span), out.compute(SUB, bound, low)));
      return;
    }
    // x < b and b <= x change their answer at b; x <= b and b < x at b + 1.
    boolean strict = test == SLT || test == ULT;
    requireNoStepTo(strict == (side == 0) ? bound : out.compute(ADD, bound, 1));
    requireNoWrap(test == SLT || test == SLE);
  }

  private void arithmetic(Arithmetic op, Operand other, Operand result) {
    Operand high = out.compute(ADD, low, span);
    long lowBits = (1L << offsets.bits()) - 1;
    switch (op) {
      case SMIN, SMAX, UMIN, UMAX -> {
        boolean signed = op == Arithmetic.SMIN || op == Arithmetic.SMAX;
        boolean least = op == Arithmetic.SMIN || op == Arithmetic.UMIN;
        require(out.compare(signed ? SLE : ULE, least ? high : other, least ? other : low));
        requireNoWrap(signed);
      }
      case SDIV, UDIV, SREM, UREM -> {
        // With both operands small and positive, the four agree and nothing below overflows.
        long largest = Facts.unknown(kind).max() - span;
        require(out.compare(ULE, low, number(largest)));
        require(out.compare(ULT, out.compute(SUB, other, span + 1), number(largest - 1)));
        boolean divides = op == Arithmetic.SDIV || op == Arithmetic.UDIV;
        Operand rest =
            divides
                ? out.compute(SUB, base(0), out.compute(Arithmetic.MUL, result, other))
                : result;
        require(
            out.compare(ULT, out.compute(ADD, rest, offsets.min()), out.compute(SUB, other, span)));
      }
      case AND -> require(out.compare(EQ, out.compute(AND, other, lowBits), number(lowBits)));
      case OR, XOR -> require(out.compare(EQ, out.compute(AND, other, lowBits), number(0)));
      default ->
          require(
              out.compare(SLE, number(offsets.bits()), out.compute(AND, other, kind.bits() - 1)));
    }
  }

  private void requireNoWrap(boolean signed) {
    Facts all = Facts.unknown(kind);
    // The facts hold of active lanes, and the others lie within a span of those.
    if (!facts.within((signed ? all.min() : 0) + span, all.max() - span)) {
      requireNoStepTo(number(signed ? all.min() : 0));
    }
  }

  /** Requires that {@code value} is not among those above low and up to high. */
  private void requireNoStepTo(Operand value) {
    require(out.compare(ULE, number(span), out.compute(SUB, out.compute(SUB, value, 1), low)));
  }

  private void require(Operand condition) {
    out.unless(condition, () -> out.jump(wrong));
  }

  private Operand base(int operand) {
    return values.base(in.operand(operand)).first();
  }

  private Operand number(long value) {
    return new Literal(low.type(), value);
  }
}
