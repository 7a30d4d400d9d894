package dev.clove.compiler.optimise;

import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Applies {@code x / c * c = x - x % c} inside a sum wherever that leaves fewer terms. So {@code x
 * - x / c * c → x % c} and {@code x / c * c + x % c → x}, also among other terms, through
 * conversions, and with shifts and masks for powers of two.
 */
final class Remainders {
  /** A division by a positive constant, or a right shift. */
  private record Quotient(Arithmetic op, Value dividend, long divisor) {
    Value remainder(Folder out) {
      return switch (op) {
        case SDIV -> out.compute(Arithmetic.SREM, dividend, divisor);
        case UDIV -> out.compute(Arithmetic.UREM, dividend, divisor);
        default -> out.compute(Arithmetic.AND, dividend, divisor - 1);
      };
    }
  }

  private Remainders() {}

  static @Nullable Value rewrite(Folder out, Op op, List<Value> operands) {
    Value a = operands.getFirst();
    Value b = operands.getLast();
    boolean sums =
        op.equals(Arithmetic.ADD)
            || op.equals(Arithmetic.SUB)
            || (op.equals(Arithmetic.OR) && a.type().kind().isInteger() && Sum.disjoint(out, a, b));
    if (!sums || b instanceof Constant) {
      return null;
    }
    Sum sum = new Sum(out, a.type());
    sum.add(a, 1);
    sum.add(b, op.equals(Arithmetic.SUB) ? -1 : 1);
    for (Value term : sum.factors().keySet()) {
      Quotient quotient = quotient(out, sum, term);
      Sum shorter = quotient == null ? null : shorten(out, sum, term, quotient);
      if (shorter != null) {
        return shorter.emit();
      }
    }
    return null;
  }

  private static @Nullable Sum shorten(Folder out, Sum sum, Value term, Quotient quotient) {
    Sum shorter = substitute(out, sum, term, quotient);
    // x / (c * d) is also (x / c) / d, where x / c is a term or has its remainder taken in one.
    for (Value neighbour : sum.factors().keySet()) {
      Value other =
          neighbour instanceof Instruction rest && isRemainder(rest) ? rest.operand(0) : neighbour;
      Quotient inner = quotient(out, sum, other);
      if (shorter == null
          && inner != null
          && inner.dividend().equals(quotient.dividend())
          && (inner.op() == quotient.op() || out.isNatural(inner.dividend()))
          && inner.divisor() < quotient.divisor()
          && quotient.divisor() % inner.divisor() == 0) {
        long rest = quotient.divisor() / inner.divisor();
        shorter = substitute(out, sum, term, new Quotient(quotient.op(), other, rest));
      }
    }
    return shorter;
  }

  private static boolean isRemainder(Instruction instruction) {
    Op op = instruction.op();
    return op.equals(Arithmetic.SREM) || op.equals(Arithmetic.UREM) || op.equals(Arithmetic.AND);
  }

  private static @Nullable Sum substitute(Folder out, Sum sum, Value term, Quotient quotient) {
    long factor = sum.factors().getOrDefault(term, 0L);
    if (factor % quotient.divisor() != 0) {
      return null;
    }
    Sum result = sum.without(term);
    result.add(quotient.dividend(), factor / quotient.divisor());
    result.add(quotient.remainder(out), -(factor / quotient.divisor()));
    return result.factors().size() < sum.factors().size() ? result : null;
  }

  private static @Nullable Quotient quotient(Folder out, Sum sum, Value term) {
    return term instanceof Instruction division
            && division.op() instanceof Arithmetic op
            && division.operands().getLast() instanceof Constant
        ? quotient(out, sum, division, op)
        : null;
  }

  private static @Nullable Quotient quotient(
      Folder out, Sum sum, Instruction division, Arithmetic op) {
    Value dividend = division.operand(0);
    long divisor =
        switch (op) {
          case SDIV, UDIV -> Shapes.constantOf(division);
          case SAR, SHR -> division.type().kind().normalise(1L << BitRules.count(division));
          default -> 0;
        };
    boolean signed = op == Arithmetic.SDIV || op == Arithmetic.SAR;
    return divisor > 1 && (signed || sum.ignoresWrapping(division) || out.isNatural(dividend))
        ? new Quotient(op, dividend, divisor)
        : null;
  }
}
