package dev.clove.cpu.lane;

import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Op.Comparison;
import dev.clove.compiler.ir.Op.Effect;
import dev.clove.cpu.lane.Operand.Literal;
import dev.clove.cpu.lane.Operand.Register;
import dev.clove.cpu.lane.Step.Assign;
import dev.clove.cpu.lane.Step.Mark;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Appends steps, sharing those that compute the same value. It takes a variable to be constant
 * within the list that reads it, so one that changes there is read through {@link #snapshot}.
 */
public final class StepBuilder {
  /** An operation with its operands: what a temporary stands for. */
  public record Expression(LaneType type, LaneOp op, List<Operand> operands) {}

  private final Names names;
  private final Map<Expression, Register> known = new HashMap<>();
  private final Map<Operand, Expression> definitions = new HashMap<>();
  private final List<Expression> learned = new ArrayList<>();
  private List<Step> steps = new ArrayList<>();
  private boolean reachable = true;

  public StepBuilder(Names names) {
    this.names = names;
  }

  public boolean reachable() {
    return reachable;
  }

  /** Returns the steps that {@code content} appends, instead of appending them here. */
  public List<Step> collect(Runnable content) {
    List<Step> outer = steps;
    boolean outerReachable = reachable;
    int learnedBefore = learned.size();
    steps = new ArrayList<>();
    reachable = true;
    content.run();
    while (learned.size() > learnedBefore) {
      known.remove(learned.removeLast());
    }
    List<Step> inner = steps;
    steps = outer;
    reachable = outerReachable;
    return inner;
  }

  public void add(Step step) {
    if (reachable) {
      steps.add(step);
      reachable = Step.fallsThrough(steps);
    }
  }

  /** Appends an operation that gives a value, unless that value is at hand. */
  public Operand value(LaneType type, LaneOp op, Operand... operands) {
    Expression expression = new Expression(type, op, List.of(operands));
    Operand simpler = Identities.simplify(expression);
    if (simpler == null) {
      simpler = known.get(expression);
    }
    if (simpler != null) {
      return simpler;
    }
    Register result = names.temporary(type);
    add(new Assign(result, op, expression.operands()));
    if (op.effect() == Effect.NONE) {
      known.put(expression, result);
      learned.add(expression);
      definitions.put(result, expression);
    }
    return result;
  }

  public Operand compute(Arithmetic op, Operand... operands) {
    return value(operands[0].type(), new LaneOp.Compute(op), operands);
  }

  public Operand compute(Arithmetic op, Operand left, long right) {
    return compute(op, left, new Literal(left.type(), right));
  }

  public Operand compare(Comparison op, Operand left, Operand right) {
    return value(left.type().truth(), new LaneOp.Compute(op), left, right);
  }

  public Operand select(Operand condition, Operand whenTrue, Operand whenFalse) {
    return value(
        whenTrue.type(), new LaneOp.Compute(Op.Compose.SELECT), condition, whenTrue, whenFalse);
  }

  public Operand convert(Op.Conversion op, Operand value, LaneType type) {
    return value.type() == type ? value : value(type, new LaneOp.Compute(op), value);
  }

  /** Appends an operation that gives no value. */
  public void effect(LaneOp op, List<Operand> operands) {
    add(new Assign(null, op, operands));
  }

  /** How {@code operand} was computed, if by an operation without an effect. */
  public @Nullable Expression definition(Operand operand) {
    return definitions.get(operand);
  }

  public Register declare(LaneType type) {
    Register variable = names.variable(type);
    add(new Step.Declare(variable));
    return variable;
  }

  public void set(Register variable, Operand value) {
    if (!variable.equals(value)) {
      add(new Assign(variable, LaneOp.Simple.MOVE, List.of(value)));
    }
  }

  public void set(List<Register> variables, List<Operand> values) {
    for (int i = 0; i < variables.size(); i++) {
      set(variables.get(i), values.get(i));
    }
  }

  /** The value that a variable has now. */
  public Operand snapshot(Operand variable) {
    Register copy = names.temporary(variable.type());
    add(new Assign(copy, LaneOp.Simple.MOVE, List.of(variable)));
    return copy;
  }

  /** Branches on a scalar truth value. */
  public void branch(Operand condition, Runnable then, Runnable otherwise) {
    Expression source = definition(condition);
    if (condition instanceof Literal literal) {
      (literal.bits() != 0 ? then : otherwise).run();
    } else if (source != null && source.op() instanceof LaneOp.Compute(Comparison test)) {
      add(new Step.Branch(test, source.operands(), collect(then), collect(otherwise)));
    } else {
      List<Operand> operands = List.of(condition, Literal.ofInt(0));
      add(new Step.Branch(Comparison.NE, operands, collect(then), collect(otherwise)));
    }
  }

  public void when(Operand condition, Runnable then) {
    branch(condition, then, () -> {});
  }

  public void unless(Operand condition, Runnable otherwise) {
    branch(condition, () -> {}, otherwise);
  }

  public Mark mark() {
    return names.mark();
  }

  public void block(Mark end, Runnable body) {
    add(new Step.Region(end, false, collect(body)));
  }

  public void loop(Mark head, Runnable body) {
    add(new Step.Region(head, true, collect(body)));
  }

  public void jump(Mark target) {
    add(new Step.Goto(target));
  }
}
