package dev.clove.compiler.optimise;

import dev.clove.compiler.ir.Builder;
import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Evaluator;
import dev.clove.compiler.ir.Facts;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Op.Comparison;
import dev.clove.compiler.ir.Op.Compose;
import dev.clove.compiler.ir.Op.Conversion;
import dev.clove.compiler.ir.Statement;
import dev.clove.compiler.ir.Type;
import dev.clove.compiler.ir.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A builder that simplifies each instruction as it is emitted, and reuses an equal pure one that is
 * still in scope. So {@link #emit} may append several instructions or none.
 *
 * <p>The statements of a {@link #region} must be placed where it was made, or further in.
 */
public class Folder extends Builder {
  /** Rules emit in their turn. Past this depth nothing is rewritten, which bounds the recursion. */
  private static final int MAX_DEPTH = 16;

  private final Knowledge known = new Knowledge();
  private final ConstantMemory constants = new ConstantMemory();
  private final Map<Expression, Value> numbered = new HashMap<>();
  private final List<Expression> history = new ArrayList<>();
  private final boolean raising;
  private int depth;

  /** A folder that never forms a remainder or narrows an operation, so it undoes no lowering. */
  public Folder() {
    this(false);
  }

  Folder(boolean raising) {
    this.raising = raising;
  }

  @Override
  public List<Statement> region(Runnable content) {
    int facts = known.mark();
    int expressions = history.size();
    try {
      return super.region(content);
    } finally {
      known.forget(facts);
      while (history.size() > expressions) {
        numbered.remove(history.removeLast());
      }
    }
  }

  @Override
  public Value emit(Op op, Type type, List<? extends Value> given) {
    List<Value> operands = new ArrayList<>(given.size());
    for (int i = 0; i < given.size(); i++) {
      operands.add(resolve(given.get(i)));
    }
    Value folded =
        op instanceof Op.Load
            ? constants.load(this, operands.getFirst(), type)
            : Evaluator.evaluate(op, type, operands);
    if (folded != null) {
      return folded;
    }
    if (Shapes.commutes(op) && operands.getFirst() instanceof Constant) {
      Collections.swap(operands, 0, 1);
    }
    Facts facts = Intervals.tracks(type) ? Inference.infer(op, type, operands, known) : null;
    if (op.effect() != Op.Effect.NONE) {
      return append(op, type, operands, facts);
    }
    if (facts != null && Intervals.isExact(facts)) {
      return new Constant(type, facts.min());
    }
    Expression expression = new Expression(op, type, operands);
    Value result = numbered.get(expression);
    if (result == null) {
      result = rewrite(op, type, operands);
      result = result != null ? result : append(op, type, operands, facts);
      number(expression, result);
    }
    if (facts != null) {
      known.refine(result, facts);
    }
    return resolve(result);
  }

  /** What is known of an integer here. Of a value that this folder did not make, nothing is. */
  final Facts facts(Value value) {
    return known.of(value);
  }

  final Knowledge knowledge() {
    return known;
  }

  /** The constant that a value must be here, or the value itself. */
  final Value resolve(Value value) {
    if (value instanceof Constant || !Intervals.tracks(value.type())) {
      return value;
    }
    Facts facts = known.of(value);
    return Intervals.isExact(facts) ? new Constant(value.type(), facts.min()) : value;
  }

  final boolean isNatural(Value value) {
    return known.of(value).min() >= 0;
  }

  /** Whether an ADD, SUB, MUL or SHL is known to give its mathematical, signed result. */
  final boolean cannotWrap(Instruction instruction) {
    return Intervals.unwrapped(
            (Arithmetic) instruction.op(),
            instruction.type().kind(),
            known.of(instruction.operand(0)),
            known.of(instruction.operand(1)))
        != null;
  }

  /**
   * The constant that a scalar comparison would be if {@code condition} had this truth, or null.
   */
  final @Nullable Constant supposing(Value condition, boolean truth, Value comparison) {
    if (!condition.type().equals(Type.BOOL)
        || !comparison.type().equals(Type.BOOL)
        || !(comparison instanceof Instruction test && test.op() instanceof Comparison)) {
      return null;
    }
    int mark = known.mark();
    known.assume(condition, truth);
    Facts facts = Inference.infer(test.op(), Type.BOOL, test.operands(), known);
    known.forget(mark);
    return Intervals.isExact(facts) ? new Constant(Type.BOOL, facts.min()) : null;
  }

  /** Takes it, for the rest of the region, that a scalar condition has this truth. */
  final void assume(Value condition, boolean truth) {
    known.assume(condition, truth);
    if (!(condition instanceof Instruction test && test.op() instanceof Comparison op)) {
      return;
    }
    Comparison opposite = Shapes.opposite(op);
    if (opposite != null) {
      Expression inverse = new Expression(opposite, Type.BOOL, test.operands().reversed());
      Value earlier = numbered.get(inverse);
      if (earlier == null) {
        number(inverse, truth ? Constant.FALSE : Constant.TRUE);
      } else {
        known.assume(earlier, !truth);
      }
    }
  }

  private void number(Expression expression, Value value) {
    if (numbered.putIfAbsent(expression, value) == null) {
      history.add(expression);
    }
  }

  private Value append(Op op, Type type, List<Value> operands, @Nullable Facts facts) {
    Value value = super.emit(op, type, operands);
    if (facts != null) {
      known.define(value, facts);
    }
    return value;
  }

  private @Nullable Value rewrite(Op op, Type type, List<Value> operands) {
    if (depth == MAX_DEPTH || operands.isEmpty()) {
      return null;
    }
    depth++;
    Value result = rule(op, type, operands);
    if (result == null && type.isVector()) {
      result = VectorRules.componentWise(this, op, type, operands);
    }
    if (result == null && raising) {
      result = Remainders.rewrite(this, op, operands);
    }
    if (result == null && raising) {
      result = NarrowRules.rewrite(this, op, type, operands);
    }
    depth--;
    return result;
  }

  private @Nullable Value rule(Op op, Type type, List<Value> operands) {
    Value a = operands.getFirst();
    Value b = operands.getLast();
    Value chosen = SelectRules.ofTwoValues(this, op, type, operands);
    if (chosen != null) {
      return chosen;
    }
    return switch (op) {
      case Arithmetic arithmetic ->
          switch (arithmetic) {
            case ADD, SUB, MUL, SMIN, SMAX, UMIN, UMAX ->
                IntegerRules.rewrite(this, arithmetic, a, b);
            case SDIV, UDIV, SREM, UREM -> DivisionRules.rewrite(this, arithmetic, a, b);
            case AND, OR, XOR -> BitRules.logic(this, arithmetic, a, b);
            case SHL, SHR, SAR -> BitRules.shift(this, arithmetic, a, b);
            case SMULHI, UMULHI, CLZ, POPCOUNT -> null;
            default -> FloatRules.rewrite(this, arithmetic, operands);
          };
      case Comparison comparison -> ComparisonRules.rewrite(this, comparison, a, b);
      case Conversion conversion -> ConversionRules.rewrite(this, conversion, a, type.kind());
      case Compose compose ->
          switch (compose) {
            case SELECT -> SelectRules.rewrite(this, a, operands.get(1), b);
            case BUILD -> VectorRules.build(type, operands);
            case POINTER_ADD -> IntegerRules.pointerAdd(this, a, b);
          };
      case Op.Extract extract -> VectorRules.extract(a, extract.component());
      default -> null;
    };
  }
}
