package dev.clove.compiler.optimise;

import static dev.clove.compiler.optimise.Shapes.as;

import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Kind;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Op.Conversion;
import dev.clove.compiler.ir.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Floating-point rewrites that keep every bit, but for the sign and payload of a NaN. */
final class FloatRules {
  private FloatRules() {}

  static @Nullable Value rewrite(Folder out, Arithmetic op, List<Value> operands) {
    Value a = operands.getFirst();
    Value b = operands.getLast();
    return switch (op) {
      case FADD, FSUB -> sum(out, op, a, b);
      // x * 1 → x and x * -1 → -x
      case FMUL -> equal(b, 1) ? a : equal(b, -1) ? out.compute(Arithmetic.FNEG, a) : null;
      // x / 2^k → x * 2^-k
      case FDIV ->
          b instanceof Constant c && invertsExactly(c)
              ? out.compute(Arithmetic.FMUL, a, Constant.real(c.type(), 1 / c.real()))
              : null;
      // -(-x) → x
      case FNEG ->
          a instanceof Instruction inner && inner.op().equals(Arithmetic.FNEG)
              ? inner.operand(0)
              : null;
      // |-x| → |x| and ||x|| → |x|
      case FABS ->
          a instanceof Instruction inner && inner.op().equals(Arithmetic.FNEG)
              ? out.compute(op, inner.operand(0))
              : as(a, op);
      case FMA, MULADD -> fused(out, a, operands.get(1), b);
      default -> null;
    };
  }

  /**
   * {@code (float) ((double) x * (double) y) → x * y}, and so for +, -, / and the root: a double
   * has enough digits that rounding twice changes nothing.
   */
  static @Nullable Value inSinglePrecision(Folder out, Value wide) {
    if (!(wide instanceof Instruction instruction && instruction.op() instanceof Arithmetic op)
        || op.arity() == 3) {
      return null;
    }
    List<Value> operands = new ArrayList<>();
    for (Value operand : instruction.operands()) {
      Value single = single(operand);
      if (single == null) {
        return null;
      }
      operands.add(single);
    }
    return out.emit(op, wide.type().withKind(Kind.F32), operands);
  }

  /** The float that a double is known to equal, or null. */
  static @Nullable Value single(Value value) {
    if (value.type().kind() != Kind.F64) {
      return null;
    }
    if (value instanceof Constant constant) {
      Constant rounded = Constant.real(value.type().withKind(Kind.F32), constant.real());
      return rounded.real() == constant.real() ? rounded : null;
    }
    return value instanceof Instruction wide && wide.op().equals(Conversion.FLOAT_RESIZE)
        ? wide.operand(0)
        : null;
  }

  private static @Nullable Value sum(Folder out, Arithmetic op, Value a, Value b) {
    boolean adding = op == Arithmetic.FADD;
    // x + -0 → x and x - 0 → x
    if (equal(b, adding ? -0.0 : 0.0)) {
      return a;
    }
    // x + -y → x - y and x - -y → x + y
    if (b instanceof Instruction negation && negation.op().equals(Arithmetic.FNEG)) {
      return out.compute(adding ? Arithmetic.FSUB : Arithmetic.FADD, a, negation.operand(0));
    }
    // -x + y → y - x
    return adding && a instanceof Instruction negation && negation.op().equals(Arithmetic.FNEG)
        ? out.compute(Arithmetic.FSUB, b, negation.operand(0))
        : null;
  }

  private static @Nullable Value fused(Folder out, Value a, Value b, Value c) {
    // x * 1 + z → x + z and x * -1 + z → z - x
    if (equal(b, 1) || equal(b, -1)) {
      return equal(b, 1) ? out.compute(Arithmetic.FADD, a, c) : out.compute(Arithmetic.FSUB, c, a);
    }
    // x * y + -0 → x * y
    return equal(c, -0.0) ? out.compute(Arithmetic.FMUL, a, b) : null;
  }

  private static boolean invertsExactly(Constant divisor) {
    double value = divisor.real();
    int exponent = Math.getExponent(value);
    int limit = divisor.type().kind() == Kind.F32 ? Float.MAX_EXPONENT : Double.MAX_EXPONENT;
    return Math.abs(exponent) < limit && Math.abs(value) == Math.scalb(1.0, exponent);
  }

  private static boolean equal(Value value, double number) {
    return value instanceof Constant constant && Double.compare(constant.real(), number) == 0;
  }
}
