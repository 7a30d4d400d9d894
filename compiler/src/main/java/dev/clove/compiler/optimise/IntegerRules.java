package dev.clove.compiler.optimise;

import static dev.clove.compiler.optimise.Shapes.constantOf;
import static dev.clove.compiler.optimise.Shapes.hasConstant;
import static dev.clove.compiler.optimise.Shapes.is;
import static dev.clove.compiler.optimise.Shapes.withConstant;

import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Op.Compose;
import dev.clove.compiler.ir.Value;
import org.jspecify.annotations.Nullable;

/**
 * Sums, products, minima and pointer offsets. A constant term moves to the outermost addition, so
 * that neighbouring addresses differ in that alone. Each rule gives null where it does not apply.
 */
final class IntegerRules {
  private IntegerRules() {}

  static @Nullable Value rewrite(Folder out, Arithmetic op, Value a, Value b) {
    return switch (op) {
      case ADD -> b instanceof Constant c ? addConstant(out, a, c.bits()) : add(out, a, b);
      case SUB -> subtract(out, a, b);
      case MUL -> b instanceof Constant c ? scale(out, a, c.bits()) : null;
      default -> extreme(out, op, a, b);
    };
  }

  static @Nullable Value pointerAdd(Folder out, Value pointer, Value bytes) {
    // p + 0 → p
    if (is(bytes, 0)) {
      return pointer;
    }
    // (p + a) + b → p + (a + b)
    return pointer instanceof Instruction inner && inner.op().equals(Compose.POINTER_ADD)
        ? out.pointerAdd(inner.operand(0), out.compute(Arithmetic.ADD, inner.operand(1), bytes))
        : null;
  }

  private static @Nullable Value addConstant(Folder out, Value a, long c) {
    // x + 0 → x
    if (c == 0) {
      return a;
    }
    // (x + d) + c → x + (d + c)
    if (a instanceof Instruction sum && hasConstant(sum, Arithmetic.ADD)) {
      return out.compute(Arithmetic.ADD, sum.operand(0), constantOf(sum) + c);
    }
    // (d - x) + c → (d + c) - x
    if (a instanceof Instruction sub
        && sub.op().equals(Arithmetic.SUB)
        && sub.operand(0) instanceof Constant d) {
      return out.compute(Arithmetic.SUB, new Constant(a.type(), d.bits() + c), sub.operand(1));
    }
    return null;
  }

  private static @Nullable Value add(Folder out, Value a, Value b) {
    Value result = addOneWay(out, a, b);
    result = result != null ? result : addOneWay(out, b, a);
    result = result != null ? result : likeTerms(out, a, b, 1);
    return result != null ? result : BitRules.joinMasks(out, Arithmetic.ADD, a, b);
  }

  private static @Nullable Value addOneWay(Folder out, Value a, Value b) {
    // (x + c) + y → (x + y) + c
    if (a instanceof Instruction sum && hasConstant(sum, Arithmetic.ADD)) {
      return out.compute(
          Arithmetic.ADD, out.compute(Arithmetic.ADD, sum.operand(0), b), sum.operand(1));
    }
    if (a instanceof Instruction difference && difference.op().equals(Arithmetic.SUB)) {
      // (x - y) + y → x
      if (difference.operand(1).equals(b)) {
        return difference.operand(0);
      }
      // (0 - x) + y → y - x
      if (is(difference.operand(0), 0)) {
        return out.compute(Arithmetic.SUB, b, difference.operand(1));
      }
    }
    return null;
  }

  private static @Nullable Value subtract(Folder out, Value a, Value b) {
    // x - x → 0
    if (a.equals(b)) {
      return Constant.zero(a.type());
    }
    // x - c → x + -c
    if (b instanceof Constant c) {
      return out.compute(Arithmetic.ADD, a, -c.bits());
    }
    if (a instanceof Instruction sum && sum.op().equals(Arithmetic.ADD)) {
      // (x + y) - y → x
      if (sum.operands().contains(b)) {
        return sum.operand(sum.operand(0).equals(b) ? 1 : 0);
      }
      // (x + c) - y → (x - y) + c
      if (sum.operand(1) instanceof Constant c) {
        return out.compute(Arithmetic.ADD, out.compute(Arithmetic.SUB, sum.operand(0), b), c);
      }
    }
    // x - (y + c) → (x - y) + -c
    if (b instanceof Instruction sum && hasConstant(sum, Arithmetic.ADD)) {
      return out.compute(
          Arithmetic.ADD, out.compute(Arithmetic.SUB, a, sum.operand(0)), -constantOf(sum));
    }
    if (b instanceof Instruction difference && difference.op().equals(Arithmetic.SUB)) {
      // x - (x - y) → y
      if (difference.operand(0).equals(a)) {
        return difference.operand(1);
      }
      // x - (0 - y) → x + y
      if (is(difference.operand(0), 0)) {
        return out.compute(Arithmetic.ADD, a, difference.operand(1));
      }
    }
    // x - (x & m) → x & ~m
    if (b instanceof Instruction part
        && hasConstant(part, Arithmetic.AND)
        && part.operand(0).equals(a)) {
      return out.compute(Arithmetic.AND, a, ~constantOf(part));
    }
    return likeTerms(out, a, b, -1);
  }

  /** {@code x * c ± x * d → x * (c ± d)}, where one of the factors may be an unwritten 1. */
  private static @Nullable Value likeTerms(Folder out, Value a, Value b, long sign) {
    Instruction left = withConstant(a, Arithmetic.MUL);
    Instruction right = withConstant(b, Arithmetic.MUL);
    Value x = left == null ? a : left.operand(0);
    if ((left == null && right == null) || !x.equals(right == null ? b : right.operand(0))) {
      return null;
    }
    long c = left == null ? 1 : constantOf(left);
    long d = right == null ? 1 : constantOf(right);
    return out.compute(Arithmetic.MUL, x, c + sign * d);
  }

  private static @Nullable Value scale(Folder out, Value a, long c) {
    // x * 1 → x
    if (c == 1) {
      return a;
    }
    // (x * d) * c → x * (d * c)
    if (a instanceof Instruction product && hasConstant(product, Arithmetic.MUL)) {
      return out.compute(Arithmetic.MUL, product.operand(0), constantOf(product) * c);
    }
    // (x << k) * c → x * (c << k)
    if (a instanceof Instruction shift && hasConstant(shift, Arithmetic.SHL)) {
      return out.compute(Arithmetic.MUL, shift.operand(0), c << BitRules.count(shift));
    }
    // (x + d) * c → x * c + d * c
    if (a instanceof Instruction sum && hasConstant(sum, Arithmetic.ADD)) {
      return out.compute(
          Arithmetic.ADD, out.compute(Arithmetic.MUL, sum.operand(0), c), constantOf(sum) * c);
    }
    // (0 - x) * c → x * -c
    if (a instanceof Instruction negation
        && negation.op().equals(Arithmetic.SUB)
        && is(negation.operand(0), 0)) {
      return out.compute(Arithmetic.MUL, negation.operand(1), -c);
    }
    // x * -1 → 0 - x
    return c == -1 ? out.compute(Arithmetic.SUB, Constant.zero(a.type()), a) : null;
  }

  private static @Nullable Value extreme(Folder out, Arithmetic op, Value a, Value b) {
    boolean least = op == Arithmetic.SMIN || op == Arithmetic.UMIN;
    // min(x, x) → x
    if (a.equals(b)) {
      return a;
    }
    // umin(x, y) → smin(x, y) if neither is negative
    if (op == Arithmetic.UMIN || op == Arithmetic.UMAX) {
      return out.isNatural(a) && out.isNatural(b)
          ? out.compute(least ? Arithmetic.SMIN : Arithmetic.SMAX, a, b)
          : null;
    }
    // smin(x, y) → x if x <= y
    if (out.facts(a).max() <= out.facts(b).min()) {
      return least ? a : b;
    }
    if (out.facts(b).max() <= out.facts(a).min()) {
      return least ? b : a;
    }
    return null;
  }
}
