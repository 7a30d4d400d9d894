package dev.clove.compiler.lower;

import dev.clove.compiler.ir.Builder;
import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.If;
import dev.clove.compiler.ir.Label;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Op.Comparison;
import dev.clove.compiler.ir.Space;
import dev.clove.compiler.ir.Statement;
import dev.clove.compiler.ir.Type;
import dev.clove.compiler.ir.Value;
import dev.clove.compiler.typed.Action;
import dev.clove.compiler.typed.Symbol;
import dev.clove.compiler.typed.Term;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Lowers statements, to a {@link Flow} first. */
final class Actions {
  /** A longer chain of {@code else if}s is laid out flat, so that its length costs no depth. */
  private static final int NESTED_ARMS = 8;

  private final Frame frame;
  private final Builder out;

  /** The labels of the innermost switch that have been met since its current run began. */
  private Map<Label, List<Action.Case>> cases = new LinkedHashMap<>();

  /**
   * Statements of a switch that control enters by their labels alone.
   *
   * @param cases by label; each label is an entry of the flow
   */
  private record Run(Flow flow, Map<Label, List<Action.Case>> cases) {
    List<Action.Case> all() {
      return cases.values().stream().flatMap(List::stream).toList();
    }

    boolean hasDefault() {
      return all().stream().anyMatch(Action.Case::isDefault);
    }
  }

  Actions(Frame frame, Builder out) {
    this.frame = frame;
    this.out = out;
  }

  /** Appends a statement that no jump enters. */
  void emit(Action action) {
    structure(flow(action)).forEach(out::add);
  }

  private List<Statement> structure(Flow flow) {
    return new Structurer(frame.routine.position()).structure(flow);
  }

  private Flow flow(Action action) {
    Flow flow = new Flow();
    lower(action, flow);
    return flow;
  }

  private void lower(Action action, Flow flow) {
    switch (action) {
      case Action.Sequence sequence -> sequence.actions().forEach(next -> lower(next, flow));
      case Action.Evaluate evaluate ->
          flow.add(out.region(() -> frame.terms.evaluate(evaluate.term())));
      case Action.Declare bare -> flow.add(out.region(() -> frame.declare(bare.symbol())));
      case Action.Initialise start ->
          flow.add(out.region(() -> frame.places.initialise(start.symbol(), start.initialiser())));
      case Action.Choose choice -> choose(choice.arms(), choice.otherwise(), flow);
      case Action.Repeat loop -> flow.append(repeat(loop));
      case Action.Switch selection -> flow.append(select(selection));
      case Action.Case label -> caseLabel(label, flow);
      case Action.Mark mark -> flow.entry(mark.label());
      case Action.Goto jump -> flow.jump(jump.label());
      case Action.Return exit -> flow.add(out.region(() -> exit(exit.value())));
    }
  }

  private void exit(@Nullable Term value) {
    if (value == null) {
      out.jump(frame.exit);
    } else if (value.type().isAggregate()) {
      frame.places.assign(
          new Address(frame.result, Space.PRIVATE, value.type().alignment()), value);
      out.jump(frame.exit);
    } else {
      out.jump(frame.exit, frame.terms.value(value));
    }
  }

  private void choose(List<Action.Arm> arms, Action otherwise, Flow flow) {
    if (arms.isEmpty()) {
      lower(otherwise, flow);
    } else if (arms.size() <= NESTED_ARMS) {
      Flow then = flow(arms.getFirst().body());
      Flow rest = new Flow();
      choose(arms.subList(1, arms.size()), otherwise, rest);
      branch(() -> frame.conditions.truth(arms.getFirst().condition()), then, rest, flow);
    } else {
      Label end = new Label("endif");
      for (Action.Arm arm : arms) {
        Flow then = flow(arm.body());
        then.jump(end);
        branch(() -> frame.conditions.truth(arm.condition()), then, new Flow(), flow);
      }
      lower(otherwise, flow);
      flow.join(end);
    }
  }

  /** An {@code if}. One that a jump may enter becomes jumps itself. */
  private void branch(Supplier<Value> condition, Flow then, Flow otherwise, Flow flow) {
    if (then.isClosed() && otherwise.isClosed()) {
      flow.add(
          out.region(
              () -> out.add(new If(condition.get(), structure(then), structure(otherwise)))));
      return;
    }
    Label second = new Label("else");
    Label end = new Label("endif");
    unless(condition, second, flow);
    flow.append(then);
    flow.jump(end);
    flow.join(second);
    flow.append(otherwise);
    flow.join(end);
  }

  private void unless(Supplier<Value> condition, Label target, Flow flow) {
    flow.add(out.region(() -> out.branch(condition.get(), () -> {}, () -> out.jump(target))));
  }

  private Flow repeat(Action.Repeat loop) {
    Flow flow = new Flow();
    Label head = new Label("loop");
    Term condition = loop.condition();
    flow.head(head, loop.unroll());
    if (condition != null && loop.testsFirst()) {
      unless(() -> frame.conditions.truth(condition), loop.end(), flow);
    }
    lower(loop.body(), flow);
    flow.join(loop.next());
    lower(loop.step(), flow);
    boolean runsOnce =
        !loop.testsFirst() && condition instanceof Term.Literal known && known.bits() == 0;
    if (!runsOnce) {
      if (condition != null && !loop.testsFirst()) {
        unless(() -> frame.conditions.truth(condition), loop.end(), flow);
      }
      flow.jump(head);
    }
    flow.join(loop.end());
    return flow;
  }

  /** Each run becomes an {@code if} on its cases, and the one with the default comes last. */
  private Flow select(Action.Switch selection) {
    Flow flow = new Flow();
    Term selector = selection.selector();
    frame.at(selector.position());
    Symbol held = frame.temporary("switch", selector.type());
    flow.add(out.region(() -> frame.places.assign(frame.address(held), selector)));
    Flow last = new Flow();
    for (Run run : runs(selection.body())) {
      Flow entered = enter(run, held);
      entered.jump(selection.end());
      if (run.hasDefault()) {
        last = entered;
      } else {
        branch(() -> matches(held, run.all()), entered, new Flow(), flow);
      }
    }
    flow.append(last);
    flow.join(selection.end());
    return flow;
  }

  private List<Run> runs(List<Action> body) {
    Map<Label, List<Action.Case>> outer = cases;
    List<Run> runs = new ArrayList<>();
    for (Action action : body) {
      if (runs.isEmpty() || (action instanceof Action.Case && !runs.getLast().flow.reachable())) {
        cases = new LinkedHashMap<>();
        runs.add(new Run(new Flow(), cases));
      }
      lower(action, runs.getLast().flow);
    }
    cases = outer;
    runs.removeIf(run -> run.flow.isClosed());
    return runs;
  }

  private void caseLabel(Action.Case label, Flow flow) {
    List<Action.Case> group = cases.get(flow.lastLabel());
    if (group == null) {
      Label entry = new Label("case");
      group = new ArrayList<>();
      cases.put(entry, group);
      flow.entry(entry);
    }
    group.add(label);
  }

  /** The run, after jumps to its labels. The default's label, or else the first, needs no test. */
  private Flow enter(Run run, Symbol selector) {
    Label untested = run.cases.keySet().stream().findFirst().orElse(null);
    for (Map.Entry<Label, List<Action.Case>> label : run.cases.entrySet()) {
      untested =
          label.getValue().stream().anyMatch(Action.Case::isDefault) ? label.getKey() : untested;
    }
    Flow flow = new Flow();
    for (Map.Entry<Label, List<Action.Case>> label : run.cases.entrySet()) {
      if (label.getKey() != untested) {
        flow.add(
            out.region(
                () ->
                    out.when(matches(selector, label.getValue()), () -> out.jump(label.getKey()))));
      }
    }
    if (untested != null
        && !(run.flow.steps().getFirst() instanceof Flow.Mark top && top.label() == untested)) {
      flow.jump(untested);
    }
    flow.append(run.flow);
    run.cases.keySet().forEach(flow::close);
    return flow;
  }

  private Value matches(Symbol selector, List<Action.Case> labels) {
    frame.at(selector.position());
    Type type = selector.type().ir();
    Value value = frame.memory.load(frame.address(selector), type);
    Value any = Constant.FALSE;
    for (Action.Case label : labels) {
      Value match =
          label.low() == label.high()
              ? out.compare(Comparison.EQ, value, new Constant(type, label.low()))
              : out.compare(
                  Comparison.ULE,
                  out.compute(Arithmetic.SUB, value, label.low()),
                  new Constant(type, label.high() - label.low()));
      any = any == Constant.FALSE ? match : out.compute(Arithmetic.OR, any, match);
    }
    return any;
  }
}
