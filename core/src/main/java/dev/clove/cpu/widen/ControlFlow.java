package dev.clove.cpu.widen;

import static dev.clove.compiler.ir.Op.Arithmetic.AND;
import static dev.clove.compiler.ir.Op.Arithmetic.OR;

import dev.clove.compiler.ir.Block;
import dev.clove.compiler.ir.Function;
import dev.clove.compiler.ir.If;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Jump;
import dev.clove.compiler.ir.Kind;
import dev.clove.compiler.ir.Label;
import dev.clove.compiler.ir.Loop;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Parameter;
import dev.clove.compiler.ir.Statement;
import dev.clove.compiler.ir.Value;
import dev.clove.cpu.classify.Shape;
import dev.clove.cpu.classify.Shapes;
import dev.clove.cpu.lane.LaneOp;
import dev.clove.cpu.lane.Operand;
import dev.clove.cpu.lane.Operand.Literal;
import dev.clove.cpu.lane.Operand.Register;
import dev.clove.cpu.lane.Step.Mark;
import dev.clove.cpu.lane.StepBuilder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Widens control flow. A uniform jump is a real jump. Lanes that jump to a divergent label leave
 * their values there and drop out of the mask, and the rest go on. Nothing that has an effect runs
 * under an empty mask, so a uniform load is safe wherever it stands.
 */
final class ControlFlow {
  /** An arm with at most this many plain instructions is cheaper to run than to skip. */
  private static final int CHEAP = 6;

  /** The variables behind a label. It keeps a mask only if lanes can be lost on the way to it. */
  private final class Target {
    final Label label;
    final Mark mark = out.mark();
    final List<List<Operand>> parameters = new ArrayList<>();
    final @Nullable Lanes mask;
    final int loops = loopDepth;
    boolean reached;

    Target(Label label, boolean keepsMask) {
      this.label = label;
      for (Parameter parameter : label.parameters()) {
        parameters.add(values.types(parameter).stream().<Operand>map(out::declare).toList());
      }
      mask = keepsMask ? maskVariable() : null;
    }

    List<Operand> variables() {
      List<Operand> all = new ArrayList<>();
      parameters.forEach(all::addAll);
      all.addAll(mask == null ? List.of() : mask.registers());
      return all;
    }

    void defineParameters() {
      for (int i = 0; i < parameters.size(); i++) {
        values.define(label.parameters().get(i), parameters.get(i));
      }
    }
  }

  private final StepBuilder out;
  private final LaneMath math;
  private final Values values;
  private final Shapes shapes;
  private final BiConsumer<Instruction, Lanes> instructions;
  private final Map<Label, Target> targets = new HashMap<>();

  /** The active lanes. */
  private Lanes mask;

  /** Where to go once no lane is active: the nearest place at which others may be waiting. */
  private Mark resume;

  private int loopDepth;

  ControlFlow(
      Toolkit kit, Values values, Shapes shapes, BiConsumer<Instruction, Lanes> instructions) {
    this.out = kit.out();
    this.math = kit.math();
    this.values = values;
    this.shapes = shapes;
    this.instructions = instructions;
    mask = values.mask(true);
    resume = out.mark();
  }

  void widen(Function kernel) {
    out.block(resume, () -> block(new Block(kernel.exit(), kernel.body())));
  }

  private void widen(List<Statement> body) {
    for (int i = 0; i < body.size() && out.reachable(); i++) {
      switch (body.get(i)) {
        case Instruction instruction -> instructions.accept(instruction, mask);
        case If branch when shapes.of(branch.condition()).isUniform() -> uniformBranch(branch);
        case If branch -> varyingBranch(withCheapRest(branch, body.subList(i + 1, body.size())));
        case Block block -> block(block);
        case Loop loop -> loop(loop);
        case Jump jump -> jump(target(jump.target()), jump.arguments());
      }
    }
  }

  /**
   * {@code if (c) { rare; jump }; cheap; jump} is taken as an if-else, so that the usual case costs
   * one test and no blend. Not so at the end of a loop, whose jump back is best left a real one.
   */
  private If withCheapRest(If branch, List<Statement> rest) {
    return branch.otherwise().isEmpty()
            && !Statement.fallsThrough(branch.then())
            && !rest.isEmpty()
            && rest.getLast() instanceof Jump jump
            && shapes.isDivergent(jump.target())
            && isCheap(rest)
        ? new If(branch.condition(), branch.then(), rest)
        : branch;
  }

  private void uniformBranch(If branch) {
    Lanes entry = mask;
    boolean loses = loses(branch.then()) || loses(branch.otherwise());
    Lanes after = loses ? maskVariable() : entry;
    BiConsumer<List<Statement>, Lanes> arm =
        (body, active) -> {
          mask = active;
          widen(body);
          if (loses) {
            assign(after.registers(), inVariableForm(mask).registers());
          }
        };
    out.branch(
        values.base(branch.condition()).first(),
        () -> arm.accept(branch.then(), entry),
        () -> arm.accept(branch.otherwise(), entry));
    mask = after;
  }

  /** Whether control can reach the end of {@code body} with fewer lanes than it started with. */
  private boolean loses(List<Statement> body) {
    return Statement.fallsThrough(body) && shapes.losesLanes(body);
  }

  private void varyingBranch(If branch) {
    Lanes entry = mask;
    Lanes taken = math.compute(AND, entry, values.lanes(branch.condition()));
    Lanes other = math.compute(Op.Arithmetic.XOR, entry, taken);
    Lanes after =
        isCheap(branch.otherwise())
            ? math.compute(OR, arm(branch.otherwise(), other), arm(branch.then(), taken))
            : math.compute(OR, arm(branch.then(), taken), arm(branch.otherwise(), other));
    if (!Statement.fallsThrough(List.of(branch))) {
      out.jump(resume);
    } else if (shapes.losesLanes(List.of(branch))) {
      goOnWith(after);
    } else {
      mask = entry;
    }
  }

  /** Runs one arm of a varying branch, and returns the lanes that come out of its end. */
  private Lanes arm(List<Statement> body, Lanes active) {
    Lanes survivors = Statement.fallsThrough(body) ? active : values.mask(false);
    mask = active;
    if (isCheap(body)) {
      for (Statement statement : body) {
        if (statement instanceof Jump jump) {
          park(target(jump.target()), jump.arguments());
        } else {
          instructions.accept((Instruction) statement, active);
        }
      }
      return survivors;
    }
    boolean loses = loses(body);
    Lanes after = loses ? maskVariable() : survivors;
    if (loses) {
      clear(after.registers());
    }
    out.when(
        math.any(active),
        () ->
            resumeAfter(
                out.mark(),
                () -> {
                  widen(body);
                  if (loses) {
                    assign(after.registers(), inVariableForm(mask).registers());
                  }
                }));
    return after;
  }

  private static boolean isCheap(List<Statement> body) {
    return body.size() <= CHEAP
        && body.stream()
            .allMatch(
                statement ->
                    statement instanceof Jump
                        || (statement instanceof Instruction in
                            && in.op().effect() == Op.Effect.NONE
                            && !(in.op() instanceof Op.Extension || in.op() instanceof Op.Native)));
  }

  private void block(Block block) {
    Lanes entry = mask;
    Target end = new Target(block.end(), shapes.losesLanes(List.of(block)));
    targets.put(block.end(), end);
    Runnable body =
        () -> {
          widen(block.body());
          if (out.reachable()) {
            jump(end, List.of());
          }
        };
    boolean divergent = shapes.isDivergent(block.end());
    if (divergent) {
      clear(end.variables());
      resumeAfter(end.mark, body);
    } else {
      out.block(end.mark, body);
    }
    end.defineParameters();
    mask = Objects.requireNonNullElse(end.mask, entry);
    if (divergent && end.mask != null) {
      goOnWith(end.mask);
    }
  }

  private void loop(Loop loop) {
    boolean divergent = shapes.isDivergent(loop.head());
    Target head = new Target(loop.head(), divergent || shapes.losesLanes(List.of(loop)));
    pass(head, loop.initial());
    head.defineParameters();
    mask = Objects.requireNonNullElse(head.mask, mask);
    loopDepth++;
    out.loop(
        head.mark,
        () -> {
          out.effect(new LaneOp.Poll(), List.of());
          if (divergent) {
            iterateWhileAnyLaneDoes(loop, head);
          } else {
            targets.put(loop.head(), head);
            widen(loop.body());
          }
        });
    loopDepth--;
  }

  private void iterateWhileAnyLaneDoes(Loop loop, Target head) {
    Target next = new Target(loop.head(), true);
    targets.put(loop.head(), next);
    clear(next.variables());
    resumeAfter(next.mark, () -> widen(loop.body()));
    goOnWith(Objects.requireNonNull(next.mask));
    assign(head.variables(), next.variables());
    out.jump(head.mark);
  }

  private void jump(Target target, List<Value> arguments) {
    if (shapes.isDivergent(target.label)) {
      park(target, arguments);
      out.jump(resume);
    } else {
      pass(target, arguments);
      out.jump(target.mark);
    }
  }

  /** Sets a label's variables for all lanes at once. */
  private void pass(Target target, List<Value> arguments) {
    List<Operand> sources = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      sources.addAll(values.passTo(target.label.parameters().get(i), arguments.get(i)));
    }
    sources.addAll(target.mask == null ? List.of() : inVariableForm(mask).registers());
    assign(target.variables(), sources);
  }

  /** Leaves the active lanes at a label, beside any that are already waiting there. */
  private void park(Target target, List<Value> arguments) {
    boolean first = !target.reached && loopDepth == target.loops;
    target.reached = true;
    if (first) {
      pass(target, arguments);
      return;
    }
    for (int i = 0; i < arguments.size(); i++) {
      Parameter parameter = target.label.parameters().get(i);
      assert shapes.of(parameter) instanceof Shape.Varying;
      Kind kind = parameter.type().kind();
      Lanes waiting = new Lanes(kind, target.parameters.get(i));
      Lanes arriving = new Lanes(kind, values.passTo(parameter, arguments.get(i)));
      Lanes which = values.maskFor(mask, waiting, values.layout(parameter));
      assign(waiting.registers(), math.select(which, arriving, waiting).registers());
    }
    if (target.mask != null) {
      assign(target.mask.registers(), math.compute(OR, target.mask, mask).registers());
    }
  }

  private void resumeAfter(Mark end, Runnable body) {
    Mark outer = resume;
    resume = end;
    out.block(end, body);
    resume = outer;
  }

  private void goOnWith(Lanes active) {
    mask = active;
    out.unless(math.any(active), () -> out.jump(resume));
  }

  private Target target(Label label) {
    return Objects.requireNonNull(targets.get(label));
  }

  private Lanes maskVariable() {
    Lanes like = values.mask(false);
    return math.each(Kind.BOOL, like, _ -> out.declare(like.type()));
  }

  private Lanes inVariableForm(Lanes active) {
    return math.maskFor(active, values.mask(false).type());
  }

  private void clear(List<Operand> variables) {
    variables.forEach(variable -> out.set((Register) variable, new Literal(variable.type(), 0)));
  }

  /** Assigns all at once, so a source may be one of the variables. */
  private void assign(List<Operand> variables, List<Operand> sources) {
    List<Operand> safe = new ArrayList<>(sources);
    for (int i = 0; i < safe.size(); i++) {
      if (variables.subList(0, i).contains(safe.get(i))) {
        safe.set(i, out.snapshot(safe.get(i)));
      }
    }
    for (int i = 0; i < safe.size(); i++) {
      out.set((Register) variables.get(i), safe.get(i));
    }
  }
}
