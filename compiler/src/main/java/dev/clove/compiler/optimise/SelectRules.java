package dev.clove.compiler.optimise;

import static dev.clove.compiler.optimise.Shapes.as;
import static dev.clove.compiler.optimise.Shapes.extendsTruth;
import static dev.clove.compiler.optimise.Shapes.is;
import static dev.clove.compiler.optimise.Shapes.negated;

import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Evaluator;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Kind;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Op.Comparison;
import dev.clove.compiler.ir.Op.Compose;
import dev.clove.compiler.ir.Op.Conversion;
import dev.clove.compiler.ir.Type;
import dev.clove.compiler.ir.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Selections, and operations on a value that a truth value picks from two constants. */
final class SelectRules {
  /** A value that is {@code condition ? whenTrue : whenFalse}. */
  private record Choice(Value condition, Constant whenTrue, Constant whenFalse) {}

  private SelectRules() {}

  static @Nullable Value rewrite(Folder out, Value condition, Value a, Value b) {
    // true ? x : y → x
    if (condition instanceof Constant constant) {
      return constant.bits() != 0 ? a : b;
    }
    // p ? x : x → x
    if (a.equals(b)) {
      return a;
    }
    // !p ? x : y → p ? y : x
    Value opposite = negated(condition);
    if (opposite != null) {
      return out.select(opposite, b, a);
    }
    // (p, p, p, p) ? x : y → p ? x : y
    Value scalar = VectorRules.splatted(condition);
    if (scalar != null) {
      return out.select(scalar, a, b);
    }
    // p ? (p ? x : y) : z → p ? x : z
    if (a instanceof Instruction inner
        && inner.op().equals(Compose.SELECT)
        && inner.operand(0).equals(condition)) {
      return out.select(condition, inner.operand(1), b);
    }
    if (b instanceof Instruction inner
        && inner.op().equals(Compose.SELECT)
        && inner.operand(0).equals(condition)) {
      return out.select(condition, a, inner.operand(2));
    }
    // p ? x : (q ? y : x) → q ? y : x if q rules p out
    if (b instanceof Instruction inner
        && inner.op().equals(Compose.SELECT)
        && inner.operand(2).equals(a)
        && Constant.FALSE.equals(out.supposing(inner.operand(0), true, condition))) {
      return b;
    }
    Kind kind = a.type().kind();
    if (kind == Kind.POINTER) {
      // p ? base + x : base + y → base + (p ? x : y)
      return Location.base(a).equals(Location.base(b))
          ? out.pointerAdd(
              Location.base(a), out.select(condition, Location.offset(a), Location.offset(b)))
          : null;
    }
    if (kind.isFloat() || condition.type().width() != a.type().width()) {
      return null;
    }
    return kind == Kind.BOOL ? truths(out, condition, a, b) : integers(out, condition, a, b);
  }

  /** {@code p ? q : false → p & q} and {@code p ? true : q → p | q}. */
  private static @Nullable Value truths(Folder out, Value p, Value a, Value b) {
    if (is(b, 0) || b.equals(p)) {
      return out.compute(Arithmetic.AND, p, a);
    }
    if (is(a, 1) || a.equals(p)) {
      return out.compute(Arithmetic.OR, p, b);
    }
    if (is(a, 0)) {
      return out.compute(Arithmetic.AND, out.not(p), b);
    }
    return is(b, 1) ? out.compute(Arithmetic.OR, out.not(p), a) : null;
  }

  private static @Nullable Value integers(Folder out, Value p, Value a, Value b) {
    // p ? 1 : 0 → extend p, and p ? extend q : 0 → extend(p ? q : false)
    for (Conversion op : List.of(Conversion.ZERO_EXTEND, Conversion.SIGN_EXTEND)) {
      Value q = truthUnder(op, a);
      Value r = truthUnder(op, b);
      if (q != null && r != null) {
        return out.emit(op, a.type(), out.select(p, q, r));
      }
    }
    if (!(p instanceof Instruction test && test.op() instanceof Comparison op)) {
      return null;
    }
    boolean inOrder = test.operand(0).equals(a) && test.operand(1).equals(b);
    if (!inOrder && !(test.operand(0).equals(b) && test.operand(1).equals(a))) {
      return null;
    }
    // x == y ? x : y → y, and x < y ? x : y → min(x, y)
    return switch (op) {
      case EQ -> b;
      case NE -> a;
      case SLT, SLE -> out.compute(inOrder ? Arithmetic.SMIN : Arithmetic.SMAX, a, b);
      case ULT, ULE -> out.compute(inOrder ? Arithmetic.UMIN : Arithmetic.UMAX, a, b);
      case FEQ, FNE, FLT, FLE -> null;
    };
  }

  /** The truth value whose extension by {@code op} is this integer, or null. */
  private static @Nullable Value truthUnder(Conversion op, Value value) {
    if (is(value, 0) || is(value, op == Conversion.SIGN_EXTEND ? -1 : 1)) {
      return new Constant(value.type().withKind(Kind.BOOL), is(value, 0) ? 0 : 1);
    }
    return value instanceof Instruction extension
            && extendsTruth(extension)
            && extension.op().equals(op)
        ? extension.operand(0)
        : null;
  }

  /**
   * {@code f(p ? c : d) → p ? f(c) : f(d)}, which makes {@code extend(p) != 0} into {@code p}. An
   * extension is cheaper than a selection, so arithmetic on one must leave another.
   */
  static @Nullable Value ofTwoValues(Folder out, Op op, Type type, List<Value> operands) {
    int index = operands.getFirst() instanceof Constant ? operands.size() - 1 : 0;
    Value varying = operands.get(index);
    Choice choice = choice(varying);
    if (choice == null || choice.condition().type().width() != type.width()) {
      return null;
    }
    List<Value> constants = new ArrayList<>(operands);
    constants.set(index, choice.whenTrue());
    Constant whenTrue = Evaluator.evaluate(op, type, constants);
    constants.set(index, choice.whenFalse());
    Constant whenFalse = Evaluator.evaluate(op, type, constants);
    if (whenTrue == null || whenFalse == null) {
      return null;
    }
    boolean worthIt =
        as(varying, Compose.SELECT) != null
            || !type.kind().isInteger()
            || isExtension(whenTrue, whenFalse)
            || isExtension(whenFalse, whenTrue);
    return worthIt ? out.select(choice.condition(), whenTrue, whenFalse) : null;
  }

  private static boolean isExtension(Constant whenTrue, Constant whenFalse) {
    return is(whenFalse, 0) && (is(whenTrue, 1) || is(whenTrue, -1));
  }

  private static @Nullable Choice choice(Value value) {
    if (value instanceof Instruction extension && extendsTruth(extension)) {
      long whenTrue = extension.op().equals(Conversion.SIGN_EXTEND) ? -1 : 1;
      return new Choice(
          extension.operand(0), new Constant(value.type(), whenTrue), Constant.zero(value.type()));
    }
    return value instanceof Instruction select
            && select.op().equals(Compose.SELECT)
            && select.operand(1) instanceof Constant whenTrue
            && select.operand(2) instanceof Constant whenFalse
        ? new Choice(select.operand(0), whenTrue, whenFalse)
        : null;
  }
}
