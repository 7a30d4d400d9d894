package dev.clove.cpu.widen;

import static dev.clove.compiler.ir.Op.Arithmetic.AND;
import static dev.clove.compiler.ir.Op.Arithmetic.FABS;
import static dev.clove.compiler.ir.Op.Arithmetic.FADD;
import static dev.clove.compiler.ir.Op.Arithmetic.FNEG;
import static dev.clove.compiler.ir.Op.Arithmetic.FSUB;
import static dev.clove.compiler.ir.Op.Arithmetic.OR;
import static dev.clove.compiler.ir.Op.Arithmetic.SHL;

import dev.clove.compiler.ir.Kind;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Op.Comparison;
import dev.clove.cpu.lane.LaneType;
import dev.clove.cpu.lane.Operand.Literal;

/** The IR's arithmetic, from the operations that every machine has. */
final class Operations {
  private final LaneMath math;
  private final Division division;
  private final Conversions conversions;

  Operations(LaneMath math, Division division, Conversions conversions) {
    this.math = math;
    this.division = division;
    this.conversions = conversions;
  }

  Lanes compute(Arithmetic op, Lanes... operands) {
    Lanes a = operands[0];
    Lanes b = operands[operands.length - 1];
    if (a.kind() == Kind.I8 || a.kind() == Kind.I16) {
      return inInts(op, a, b);
    }
    return switch (op) {
      case SDIV, UDIV, SREM, UREM -> division.divide(op, a, b);
      case SMULHI, UMULHI -> division.multiplyHigh(op, a, b);
      case MUL -> multiply(a, b);
      case UMIN, UMAX -> {
        if (a.type() == LaneType.INTS) {
          yield math.compute(op, a, b);
        }
        Lanes less = math.compare(Comparison.ULT, a, b);
        yield op == Arithmetic.UMIN ? math.select(less, a, b) : math.select(less, b, a);
      }
      case RINT -> a.isScalar() ? math.compute(op, a) : rint(a);
      case FLOOR -> a.isScalar() ? math.compute(op, a) : floor(a);
      case CEIL ->
          a.isScalar() ? math.compute(op, a) : math.compute(FNEG, floor(math.compute(FNEG, a)));
      case MULADD -> math.compute(Arithmetic.FMA, operands);
      default -> math.compute(op, operands);
    };
  }

  Lanes multiply(Lanes a, Lanes b) {
    return b.first() instanceof Literal(_, long factor)
            && Long.bitCount(factor) == 1
            && b.equals(math.constant(b, factor))
        ? math.compute(SHL, a, Long.numberOfTrailingZeros(factor))
        : math.compute(Arithmetic.MUL, a, b);
  }

  /** An operation on 8 or 16 bits, which registers hold sign-extended. */
  private Lanes inInts(Arithmetic op, Lanes a, Lanes b) {
    Kind kind = a.kind();
    int bits = kind.bits();
    Lanes x = a.as(Kind.I32);
    Lanes y = b.as(Kind.I32);
    Lanes unsignedX = math.compute(AND, x, kind.unsigned(-1));
    Lanes unsignedY = math.compute(AND, y, kind.unsigned(-1));
    Lanes count = math.compute(AND, y, bits - 1);
    Lanes result =
        switch (op) {
          case UDIV, UREM -> compute(op, unsignedX, unsignedY);
          case SMULHI -> math.compute(Arithmetic.SAR, multiply(x, y), bits);
          case UMULHI -> math.compute(Arithmetic.SHR, multiply(unsignedX, unsignedY), bits);
          case SHL, SAR -> math.compute(op, x, count);
          case SHR -> math.compute(op, unsignedX, count);
          case CLZ -> math.compute(Arithmetic.SUB, math.compute(op, unsignedX), 32 - bits);
          case POPCOUNT -> math.compute(op, unsignedX);
          default -> compute(op, x, y);
        };
    return switch (op) {
      case ADD, SUB, MUL, SDIV, UDIV, UREM, UMULHI, SHL, SHR -> conversions.wrap(result, kind);
      default -> result.as(kind);
    };
  }

  /** Adding the first power of two that has no fraction bits makes the hardware round. */
  private Lanes rint(Lanes x) {
    Kind integer = Kind.integer(x.kind().bits());
    Lanes whole = math.real(x, x.kind() == Kind.F32 ? 0x1p23 : 0x1p52);
    Lanes magnitude = math.compute(FABS, x);
    Lanes rounded = math.compute(FSUB, math.compute(FADD, magnitude, whole), whole);
    Lanes sign = math.compute(AND, math.bitcast(x, integer), 1L << (integer.bits() - 1));
    Lanes signed = math.bitcast(math.compute(OR, math.bitcast(rounded, integer), sign), x.kind());
    return math.select(math.compare(Comparison.FLT, magnitude, whole), signed, x);
  }

  private Lanes floor(Lanes x) {
    Lanes nearest = rint(x);
    Lanes lower = math.compute(FSUB, nearest, math.real(x, 1));
    return math.select(math.compare(Comparison.FLT, x, nearest), lower, nearest);
  }
}
