package dev.clove.compiler.optimise;

import static dev.clove.compiler.optimise.Shapes.negated;

import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Facts;
import dev.clove.compiler.ir.If;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Kind;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Op.Comparison;
import dev.clove.compiler.ir.Op.Conversion;
import dev.clove.compiler.ir.Statement;
import dev.clove.compiler.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The facts of values at one place in a function. What a definition gives holds wherever the value
 * is visible; what a condition adds is forgotten when its region ends.
 */
final class Knowledge {
  /** How far a condition is followed into the values that it was computed from. */
  private static final int DEPTH = 6;

  private record Earlier(Value value, @Nullable Facts facts) {}

  private final Map<Value, Facts> defined = new HashMap<>();
  private final Map<Value, Facts> refined = new HashMap<>();
  private final List<Earlier> history = new ArrayList<>();

  Facts of(Value value) {
    Facts facts = value instanceof Constant ? null : refined.get(value);
    return facts != null ? facts : asDefined(value);
  }

  Facts asDefined(Value value) {
    Facts facts = null;
    if (Intervals.tracks(value.type())) {
      facts =
          value instanceof Constant constant ? Facts.exactly(constant.bits()) : defined.get(value);
    }
    return facts != null ? facts : Facts.unknown(value.type().kind());
  }

  void define(Value value, Facts facts) {
    defined.put(value, facts);
  }

  /** A point that {@link #forget} goes back to. */
  int mark() {
    return history.size();
  }

  void forget(int mark) {
    while (history.size() > mark) {
      Earlier earlier = history.removeLast();
      if (earlier.facts() == null) {
        refined.remove(earlier.value());
      } else {
        refined.put(earlier.value(), earlier.facts());
      }
    }
  }

  /** Takes it that a scalar condition has this truth. */
  void assume(Value condition, boolean truth) {
    assume(condition, truth, DEPTH);
  }

  /** Takes what the statement after {@code branch} may rely on, where only one arm leads there. */
  void pass(If branch) {
    if (!Statement.fallsThrough(branch.then())) {
      assume(branch.condition(), false);
    } else if (!Statement.fallsThrough(branch.otherwise())) {
      assume(branch.condition(), true);
    }
  }

  void refine(Value value, Facts facts) {
    if (value instanceof Constant) {
      return;
    }
    Facts old = of(value);
    Facts better = Intervals.meet(value.type().kind(), old, facts);
    if (better.min() != old.min()
        || better.max() != old.max()
        || better.lowZeros() != old.lowZeros()) {
      history.add(new Earlier(value, refined.put(value, better)));
    }
  }

  private void assume(Value condition, boolean truth, int depth) {
    refine(condition, Facts.exactly(truth ? 1 : 0));
    if (depth == 0 || !(condition instanceof Instruction test)) {
      return;
    }
    Value flipped = negated(test);
    if (flipped != null) {
      assume(flipped, !truth, depth - 1);
    } else if (test.op().equals(truth ? Arithmetic.AND : Arithmetic.OR)) {
      assume(test.operand(0), truth, depth - 1);
      assume(test.operand(1), truth, depth - 1);
    } else if (test.op() instanceof Comparison op && test.operand(0).type().kind().isInteger()) {
      if (truth) {
        holds(op, test.operand(0), test.operand(1));
      } else {
        holds(Objects.requireNonNull(Shapes.opposite(op)), test.operand(1), test.operand(0));
      }
    }
  }

  private void holds(Comparison op, Value left, Value right) {
    Facts a = of(left);
    Facts b = of(right);
    switch (op) {
      case EQ -> {
        bound(left, b.min(), b.max(), DEPTH);
        bound(right, a.min(), a.max(), DEPTH);
      }
      case NE -> {
        exclude(left, a, b);
        exclude(right, b, a);
      }
      case SLT, SLE, ULT, ULE -> {
        long gap = op == Comparison.SLT || op == Comparison.ULT ? 1 : 0;
        boolean unsigned = op == Comparison.ULT || op == Comparison.ULE;
        long least = unsigned ? Math.max(0, a.min()) : a.min();
        if ((!unsigned || b.min() >= 0) && least < b.max()) {
          bound(left, least, b.max() - gap, DEPTH);
          bound(right, least + gap, b.max(), DEPTH);
        }
      }
      default -> {}
    }
  }

  private void exclude(Value value, Facts facts, Facts other) {
    if (Intervals.isExact(other) && !Intervals.isExact(facts)) {
      long min = facts.min() == other.min() ? facts.min() + 1 : facts.min();
      long max = facts.max() == other.min() ? facts.max() - 1 : facts.max();
      bound(value, min, max, DEPTH);
    }
  }

  /** Bounds a value, and the one that it is a conversion of where that keeps the number. */
  private void bound(Value value, long min, long max, int depth) {
    refine(value, new Facts(min, max, 0));
    if (depth > 0 && value instanceof Instruction resize && resize.op() instanceof Conversion op) {
      Value source = resize.operand(0);
      Kind from = source.type().kind();
      boolean sameNumber =
          switch (op) {
            case SIGN_EXTEND -> from != Kind.BOOL;
            case ZERO_EXTEND -> max <= Facts.unknown(from).max() || of(source).min() >= 0;
            case TRUNCATE -> of(source).fits(value.type().kind());
            default -> false;
          };
      if (sameNumber) {
        bound(source, op == Conversion.ZERO_EXTEND ? Math.max(0, min) : min, max, depth - 1);
      }
    }
  }
}
