package dev.clove.compiler.check;

import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Label;
import dev.clove.compiler.ir.Loop;
import dev.clove.compiler.parse.Expression;
import dev.clove.compiler.parse.Statement;
import dev.clove.compiler.typed.Action;
import dev.clove.compiler.typed.CType;
import dev.clove.compiler.typed.CType.Special;
import dev.clove.compiler.typed.Routine;
import dev.clove.compiler.typed.Scalar;
import dev.clove.compiler.typed.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Checks statements. */
final class Statements {
  private final Unit unit;

  /** The statement that gives the innermost statement expression its value. */
  private @Nullable Statement valued;

  Statements(Unit unit) {
    this.unit = unit;
  }

  /** Checks the items of a block or a file, in the current scope. */
  Action.Sequence sequence(List<Statement> items) {
    List<Action> actions = new ArrayList<>();
    Statement.Unroll hint = null;
    for (Statement item : items) {
      if (item instanceof Statement.Loop loop) {
        int unroll = hint == null ? Loop.NO_HINT : unrollCount(hint);
        actions.add(unit.scoped(() -> loop(loop, unroll)));
      } else {
        if (hint != null && !(item instanceof Statement.Problem)) {
          unit.warning(hint.position(), "expected a loop to follow the unroll hint - ignoring");
        }
        actions.add(statement(item));
      }
      hint = item instanceof Statement.Unroll unroll ? unroll : null;
    }
    return new Action.Sequence(actions);
  }

  private Action statement(Statement statement) {
    switch (statement) {
      case Statement.Definition definition -> unit.functions.define(definition);
      case Statement.Assertion assertion -> assertion(assertion);
      case Statement.Contract contract -> unit.contracts = contract.on();
      case Statement.HalfArithmetic pragma -> unit.computesHalves = pragma.on();
      case Statement.Pack pack -> unit.tags.pack(pack);
      case Statement.Problem problem -> report(problem);
      case Statement.Unroll _, Statement.Loop _ -> {}
      default -> {
        return action(statement);
      }
    }
    return Action.NOTHING;
  }

  private Action action(Statement statement) {
    return switch (statement) {
      case Statement.Declaration declaration -> unit.declarations.declaration(declaration);
      case Statement.Evaluate evaluate ->
          evaluate == valued
              ? new Action.Evaluate(unit.expressions.value(evaluate.expression()))
              : discard(evaluate.expression());
      case Statement.Compound compound -> block(compound);
      case Statement.If branch -> choose(branch);
      case Statement.Switch selection -> selection(selection);
      case Statement.Case label -> caseLabel(label);
      case Statement.Mark mark -> body().mark(mark.name(), mark.position());
      case Statement.Goto jump -> body().jump(jump.name(), jump.position());
      case Statement.Leave leave -> leave(leave);
      case Statement.Return exit -> exit(exit);
      default -> throw new IllegalArgumentException("not an action: " + statement);
    };
  }

  private Action discard(Expression expression) {
    Term value = unit.expressions.value(expression);
    if (value.type() != Special.INVALID) {
      unit.suspicions.unused(expression);
    }
    return new Action.Evaluate(value);
  }

  private Term condition(Expression written) {
    unit.suspicions.condition(written);
    return unit.choices.condition(written);
  }

  private Body body() {
    return Objects.requireNonNull(unit.body);
  }

  private Action.Sequence block(Statement.Compound compound) {
    return unit.scoped(() -> sequence(compound.items()));
  }

  private void report(Statement.Problem problem) {
    unit.excused.addAll(problem.skipped());
    if (problem.isError()) {
      unit.error(problem.position(), problem.message());
    } else {
      unit.warning(problem.position(), problem.message());
    }
  }

  private void assertion(Statement.Assertion assertion) {
    if (unit.expressions.integer(assertion.condition()).orElse(1L) == 0) {
      unit.error(assertion.position(), "static assertion failed" + assertion.message());
    }
  }

  private int unrollCount(Statement.Unroll hint) {
    Expression count = hint.count();
    return count == null
        ? Loop.UNROLL_FULLY
        : Math.clamp(unit.expressions.integer(count).orElse(1L), 1, Integer.MAX_VALUE);
  }

  private Action choose(Statement.If branch) {
    List<Action.Arm> arms = new ArrayList<>();
    Statement.Compound otherwise = branch.otherwise();
    for (Statement.Arm arm : branch.arms()) {
      Term condition = condition(arm.condition());
      if (!unit.isGeneric() || !(condition instanceof Term.Literal known)) {
        arms.add(new Action.Arm(condition, block(arm.body())));
      } else if (known.bits() != 0) {
        otherwise = arm.body();
        break;
      }
    }
    Action last = otherwise == null ? Action.NOTHING : block(otherwise);
    return arms.isEmpty() ? last : new Action.Choose(arms, last);
  }

  private Action loop(Statement.Loop loop, int unroll) {
    Statement first = loop.start();
    Action start = first == null ? Action.NOTHING : statement(first);
    Term condition = loop.testsFirst() ? loopCondition(loop) : null;
    Expression last = loop.step();
    Action step = last == null ? Action.NOTHING : discard(last);
    Body body = body();
    Label outerBreak = body.breakTarget;
    Label outerContinue = body.continueTarget;
    Label end = new Label("break");
    Label next = new Label("continue");
    body.breakTarget = end;
    body.continueTarget = next;
    Action content = block(loop.body());
    body.breakTarget = outerBreak;
    body.continueTarget = outerContinue;
    condition = loop.testsFirst() ? condition : loopCondition(loop);
    return new Action.Sequence(
        List.of(
            start,
            new Action.Repeat(condition, loop.testsFirst(), content, step, next, end, unroll)));
  }

  private @Nullable Term loopCondition(Statement.Loop loop) {
    Expression written = loop.condition();
    Term condition = written == null ? null : condition(written);
    boolean alwaysHolds =
        condition instanceof Term.Literal known && known.type().isInteger() && known.bits() != 0;
    return alwaysHolds ? null : condition;
  }

  private Action selection(Statement.Switch selection) {
    Term selector = unit.conversions.promote(unit.expressions.value(selection.selector()));
    if (!selector.type().isInteger()) {
      selector =
          unit.error(
              selector.position(),
              "statement requires expression of integer type ({} invalid)",
              selector.type());
    }
    Body body = body();
    Label outerBreak = body.breakTarget;
    Body.Cases outerCases = body.cases;
    Label end = new Label("break");
    body.breakTarget = end;
    Body.Cases cases = new Body.Cases(selector.type());
    body.cases = cases;
    List<Action> actions = block(selection.body()).actions();
    body.breakTarget = outerBreak;
    body.cases = outerCases;
    unit.enumerations.checkCovered(selection.selector(), cases);
    return new Action.Switch(selector, actions, end);
  }

  private Action caseLabel(Statement.Case label) {
    Body.Cases cases = body().cases;
    Expression first = label.low();
    Expression last = label.high();
    if (cases == null) {
      unit.error(
          label.position(),
          "{} statement not in switch statement",
          first == null ? "default" : "case");
      return Action.NOTHING;
    }
    if (first == null) {
      if (cases.hasDefault) {
        unit.error(label.position(), "multiple default labels in one switch");
      }
      cases.hasDefault = true;
      return new Action.Case(0, 0, true);
    }
    Optional<Long> from = unit.expressions.integer(first);
    Optional<Long> to = last == null ? from : unit.expressions.integer(last);
    if (from.isEmpty() || to.isEmpty() || !(cases.type instanceof Scalar type)) {
      return Action.NOTHING;
    }
    long low = Constants.value(new Constant(type.ir(), from.get()), type);
    long high = Constants.value(new Constant(type.ir(), to.get()), type);
    if (cases.order.compare(low, high) > 0) {
      unit.warning(first.position(), "empty case range specified");
      return Action.NOTHING;
    }
    Long taken = cases.overlap(low, high);
    if (taken != null) {
      String value = type.isSigned() ? taken.toString() : Long.toUnsignedString(taken);
      unit.error(first.position(), "duplicate case value {}", value);
    }
    cases.ranges.put(low, high);
    return new Action.Case(low, high, false);
  }

  private Action leave(Statement.Leave leave) {
    Label target = leave.isBreak() ? body().breakTarget : body().continueTarget;
    if (target != null) {
      return new Action.Goto(target);
    }
    unit.error(
        leave.position(),
        leave.isBreak()
            ? "'break' statement not in loop or switch statement"
            : "'continue' statement not in loop statement");
    return Action.NOTHING;
  }

  private Action exit(Statement.Return exit) {
    Routine routine = body().routine;
    CType result = routine.type().result();
    Expression written = exit.value();
    if (written == null) {
      if (result != Special.VOID && result != Special.INVALID) {
        unit.error(exit.position(), "non-void function {} should return a value", routine.name());
      }
      return new Action.Return(null);
    }
    Term value = unit.expressions.value(written);
    if (result instanceof CType.Pointer) {
      unit.suspicions.returned(value, body().parameters);
    }
    if (result != Special.VOID) {
      return new Action.Return(unit.conversions.implicit(value, result, Conversions.Use.RETURNING));
    }
    if (value.type() != Special.VOID && value.type() != Special.INVALID) {
      unit.error(exit.position(), "void function {} should not return a value", routine.name());
    }
    return new Action.Sequence(List.of(new Action.Evaluate(value), new Action.Return(null)));
  }

  /** A statement expression, whose value is that of its last statement. */
  Term expression(Expression.Statements syntax) {
    Body body = unit.body;
    if (body == null) {
      return unit.error(syntax.position(), "statement expression not allowed at file scope");
    }
    return body.closed(
        () -> {
          List<Statement> items = syntax.body().items();
          Statement outer = valued;
          valued = items.isEmpty() ? null : items.getLast();
          List<Action> actions = block(syntax.body()).actions();
          valued = outer;
          if (!items.isEmpty()
              && items.getLast() instanceof Statement.Problem problem
              && problem.isError()) {
            return new Term.Invalid(syntax.position());
          }
          if (actions.isEmpty() || !(actions.getLast() instanceof Action.Evaluate last)) {
            return new Term.Statements(
                Special.VOID, new Action.Sequence(actions), null, syntax.position());
          }
          Action rest = new Action.Sequence(actions.subList(0, actions.size() - 1));
          return new Term.Statements(last.term().type(), rest, last.term(), syntax.position());
        });
  }
}
