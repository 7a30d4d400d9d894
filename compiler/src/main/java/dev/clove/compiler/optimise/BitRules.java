package dev.clove.compiler.optimise;

import static dev.clove.compiler.optimise.Shapes.constantOf;
import static dev.clove.compiler.optimise.Shapes.extendsTruth;
import static dev.clove.compiler.optimise.Shapes.hasConstant;
import static dev.clove.compiler.optimise.Shapes.negated;

import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Kind;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Op.Comparison;
import dev.clove.compiler.ir.Type;
import dev.clove.compiler.ir.Value;
import org.jspecify.annotations.Nullable;

/** Logic on integers and truth values, and shifts. */
final class BitRules {
  private BitRules() {}

  /** The places by which a shift by a constant moves. */
  static int count(Instruction shift) {
    return (int) constantOf(shift) & (shift.type().kind().bits() - 1);
  }

  static @Nullable Value logic(Folder out, Arithmetic op, Value a, Value b) {
    if (b instanceof Constant c) {
      return withMask(out, op, a, c);
    }
    // x & x → x and x ^ x → 0
    if (a.equals(b)) {
      return op == Arithmetic.XOR ? Constant.zero(a.type()) : a;
    }
    Value notA = negated(a);
    Value notB = negated(b);
    // x & ~x → 0 and x | ~x → -1
    if (a.equals(notB) || b.equals(notA)) {
      return new Constant(a.type(), op == Arithmetic.AND ? 0 : -1);
    }
    // ~x & ~y → ~(x | y) and ~x ^ ~y → x ^ y
    if (notA != null && notB != null) {
      return op == Arithmetic.XOR
          ? out.compute(op, notA, notB)
          : out.compute(Arithmetic.XOR, out.compute(dual(op), notA, notB), -1);
    }
    // extend(p) & extend(q) → extend(p & q) for truth values
    if (a instanceof Instruction p
        && extendsTruth(p)
        && b instanceof Instruction q
        && extendsTruth(q)
        && p.op().equals(q.op())) {
      return out.emit(p.op(), a.type(), out.compute(op, p.operand(0), q.operand(0)));
    }
    if (op != Arithmetic.XOR && a.type().equals(Type.BOOL)) {
      Value first = implied(out, op, a, b);
      return first != null ? first : implied(out, op, b, a);
    }
    return op == Arithmetic.AND ? null : joinMasks(out, op, a, b);
  }

  /** {@code x < 3 & x < 5 → x < 3}: q matters only where p has not settled the result. */
  private static @Nullable Value implied(Folder out, Arithmetic op, Value p, Value q) {
    Constant known = out.supposing(p, op == Arithmetic.AND, q);
    return known == null ? null : out.compute(op, p, known);
  }

  /** {@code (x & m) + (x & n) → x & (m | n)} if the masks share no bit, and so for OR and XOR. */
  static @Nullable Value joinMasks(Folder out, Arithmetic op, Value a, Value b) {
    return a instanceof Instruction left
            && hasConstant(left, Arithmetic.AND)
            && b instanceof Instruction right
            && hasConstant(right, Arithmetic.AND)
            && left.operand(0).equals(right.operand(0))
            && (op == Arithmetic.OR || (constantOf(left) & constantOf(right)) == 0)
        ? out.compute(Arithmetic.AND, left.operand(0), constantOf(left) | constantOf(right))
        : null;
  }

  private static @Nullable Value withMask(Folder out, Arithmetic op, Value a, Constant mask) {
    long possible = Intervals.possibleBits(out.facts(a));
    boolean covers = (possible & ~mask.bits()) == 0;
    // x & m → x and x | m → m if m has every bit that x may have
    if (covers && op != Arithmetic.XOR) {
      return op == Arithmetic.AND ? a : mask;
    }
    // x & m → 0 if they share no bit, and x | 0 → x
    if (op == Arithmetic.AND ? (possible & mask.bits()) == 0 : mask.bits() == 0) {
      return op == Arithmetic.AND ? Constant.zero(a.type()) : a;
    }
    // (x & m) & n → x & (m & n)
    if (a instanceof Instruction inner && hasConstant(inner, op)) {
      return out.compute(op, inner.operand(0), out.compute(op, inner.operand(1), mask));
    }
    return op == Arithmetic.XOR && a.type().kind() == Kind.BOOL ? not(out, a) : null;
  }

  private static @Nullable Value not(Folder out, Value truth) {
    if (!(truth instanceof Instruction test)) {
      return null;
    }
    // !(x < y) → y <= x and !(x == y) → x != y
    Comparison opposite = test.op() instanceof Comparison op ? Shapes.opposite(op) : null;
    if (opposite != null) {
      return Shapes.commutes(opposite)
          ? out.compare(opposite, test.operand(0), test.operand(1))
          : out.compare(opposite, test.operand(1), test.operand(0));
    }
    // !(p & q) → !p | !q where those cost nothing
    return test.op() instanceof Arithmetic op && invertsFreely(test, 3)
        ? out.compute(dual(op), out.not(test.operand(0)), out.not(test.operand(1)))
        : null;
  }

  private static boolean invertsFreely(Value truth, int depth) {
    if (!(truth instanceof Instruction test)) {
      return false;
    }
    if (test.op() instanceof Comparison op) {
      return Shapes.opposite(op) != null;
    }
    return depth > 0
        && (test.op().equals(Arithmetic.AND) || test.op().equals(Arithmetic.OR))
        && invertsFreely(test.operand(0), depth - 1)
        && invertsFreely(test.operand(1), depth - 1);
  }

  private static Arithmetic dual(Arithmetic op) {
    return op == Arithmetic.AND ? Arithmetic.OR : Arithmetic.AND;
  }

  static @Nullable Value shift(Folder out, Arithmetic op, Value a, Value count) {
    int last = a.type().kind().bits() - 1;
    // x >> n → x >>> n if x is not negative
    if (op == Arithmetic.SAR && out.isNatural(a)) {
      return out.compute(Arithmetic.SHR, a, count);
    }
    // x << (n & 31) → x << n
    if (count instanceof Instruction masked
        && hasConstant(masked, Arithmetic.AND)
        && (constantOf(masked) & last) == last
        && a.type().kind() != Kind.I64) {
      return out.compute(op, a, masked.operand(0));
    }
    if (!(count instanceof Constant constant)) {
      return null;
    }
    long k = constant.bits() & last;
    // x << 0 → x and x << 33 → x << 1
    if (k == 0 || k != constant.bits()) {
      return k == 0 ? a : out.compute(op, a, k);
    }
    // (x << j) << k → x << (j + k)
    if (a instanceof Instruction inner && hasConstant(inner, op)) {
      long total = count(inner) + k;
      return total > last && op != Arithmetic.SAR
          ? Constant.zero(a.type())
          : out.compute(op, inner.operand(0), Math.min(total, last));
    }
    return op == Arithmetic.SHL ? shiftLeft(out, a, k) : shiftRight(out, op, a, k);
  }

  private static @Nullable Value shiftLeft(Folder out, Value a, long k) {
    // (x * c) << k → x * (c << k)
    if (a instanceof Instruction product && hasConstant(product, Arithmetic.MUL)) {
      return out.compute(Arithmetic.MUL, product.operand(0), constantOf(product) << k);
    }
    // (x + c) << k → (x << k) + (c << k), for an index. In a hash it would split a rotation.
    if (a instanceof Instruction sum
        && hasConstant(sum, Arithmetic.ADD)
        && Math.abs(constantOf(sum) >> 24) <= 1) {
      return out.compute(
          Arithmetic.ADD, out.compute(Arithmetic.SHL, sum.operand(0), k), constantOf(sum) << k);
    }
    return null;
  }

  private static @Nullable Value shiftRight(Folder out, Arithmetic op, Value a, long k) {
    boolean signed = op == Arithmetic.SAR || out.isNatural(a);
    if (a instanceof Instruction inner && hasConstant(inner, Arithmetic.SHL) && count(inner) == k) {
      // (x << k) >> k → x if nothing wraps
      if (signed && out.cannotWrap(inner)) {
        return inner.operand(0);
      }
      // (x << k) >>> k → x & (-1 >>> k)
      if (op == Arithmetic.SHR) {
        return out.compute(Arithmetic.AND, inner.operand(0), a.type().kind().unsigned(-1) >>> k);
      }
    }
    // (x * c) >> k → x * (c >> k) if 2^k divides c and nothing wraps
    if (signed
        && a instanceof Instruction product
        && hasConstant(product, Arithmetic.MUL)
        && Long.numberOfTrailingZeros(constantOf(product)) >= k
        && out.cannotWrap(product)) {
      return out.compute(Arithmetic.MUL, product.operand(0), constantOf(product) >> k);
    }
    return null;
  }
}
