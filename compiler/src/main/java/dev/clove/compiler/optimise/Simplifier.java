package dev.clove.compiler.optimise;

import dev.clove.compiler.ir.Block;
import dev.clove.compiler.ir.Facts;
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
import dev.clove.compiler.ir.Type;
import dev.clove.compiler.ir.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Folds a whole function, knowing the conditions that lead to each place, the bounds of loop
 * parameters and the content of memory. It also dissolves the blocks that nothing leaves early, and
 * bypasses the label parameters that have only one value.
 */
final class Simplifier extends FoldingRewriter {
  private final Function function;
  private final Map<Label, List<Jump>> originalJumps;
  private final Map<Label, List<Jump>> copiedJumps = new HashMap<>();
  private final Map<Parameter, Facts> arriving = new HashMap<>();
  private final Memory memory;
  private @Nullable Ranges ranges;

  private Simplifier(Function function) {
    super(new Folder(/* raising= */ true));
    this.function = function;
    originalJumps = Bodies.jumps(function);
    memory = new Memory(function);
  }

  static Function simplify(Function function) {
    return new Simplifier(function).rewrite(function);
  }

  @Override
  protected Value instruction(Instruction original) {
    Op op = original.op();
    List<Value> operands = operands(original);
    if (op instanceof Op.Load load) {
      Value value = memory.find(operands.getFirst(), original.type());
      if (value == null) {
        value = out.emit(op, original.type(), operands);
        memory.remember(load.space(), operands.getFirst(), value);
      }
      return value;
    }
    memory.apply(op, operands);
    if (op instanceof Op.Store store) {
      memory.remember(store.space(), operands.getFirst(), operands.getLast());
    }
    return out.emit(op, original.type(), operands);
  }

  @Override
  void undecided(If original, Value condition) {
    List<Statement> then = arm(condition, true, original.then());
    List<Statement> otherwise = arm(condition, false, original.otherwise());
    out.add(new If(condition, then, otherwise));
    if (!Statement.fallsThrough(then)) {
      folder.assume(condition, false);
    } else if (!Statement.fallsThrough(otherwise)) {
      folder.assume(condition, true);
    }
  }

  @Override
  protected void block(Block original) {
    List<Parameter> parameters = original.end().parameters();
    if (isStraight(original.end(), original.body(), originalJumps)) {
      copy(Bodies.allButLast(original.body()));
      bindAll(parameters, map(Bodies.uses(original.body().getLast())));
      return;
    }
    Label end = declare(original.end());
    List<Statement> body = out.region(() -> scoped(original.body()));
    if (isStraight(end, body, copiedJumps)) {
      Bodies.allButLast(body).forEach(out::add);
      bindAll(parameters, Bodies.uses(body.getLast()));
    } else if (!copiedJumps.containsKey(end)) {
      body.forEach(out::add);
    } else {
      out.add(new Block(end, body));
      join(parameters, end, body);
    }
  }

  /**
   * A 64-bit counter that fits becomes a 32-bit one here and now. Its exit test is about to be
   * narrowed, and would no longer bound the wide counter.
   */
  @Override
  protected void loop(Loop original) {
    ranges = ranges != null ? ranges : new Ranges(function);
    List<Parameter> copies = new ArrayList<>();
    for (Parameter parameter : original.head().parameters()) {
      Facts facts = ranges.of(parameter);
      Type type = parameter.type();
      boolean narrow = type.kind() == Kind.I64 && facts.fits(Kind.I32);
      copies.add(new Parameter(parameter.name(), narrow ? type.withKind(Kind.I32) : type));
      folder.knowledge().define(copies.getLast(), facts);
    }
    Label head = new Label(original.head().name(), copies);
    bind(original.head(), head);
    memory.applyAll(original);
    out.loop(
        head,
        arguments(head, original.initial()),
        original.unroll(),
        () -> iteration(original, head));
  }

  private void iteration(Loop original, Label head) {
    for (int i = 0; i < head.parameters().size(); i++) {
      Parameter parameter = original.head().parameters().get(i);
      bind(
          parameter,
          neverChanges(original, i)
              ? map(original.initial().get(i))
              : out.resize(head.parameters().get(i), parameter.type().kind(), true));
    }
    scoped(original.body());
  }

  private List<Value> arguments(Label target, List<Value> originals) {
    List<Value> arguments = new ArrayList<>();
    for (int i = 0; i < originals.size(); i++) {
      arguments.add(
          out.resize(map(originals.get(i)), target.parameters().get(i).type().kind(), true));
    }
    return arguments;
  }

  @Override
  protected void jump(Jump original) {
    Label target = map(original.target());
    Jump copy = new Jump(target, arguments(target, original.arguments()));
    copiedJumps.computeIfAbsent(copy.target(), _ -> new ArrayList<>()).add(copy);
    for (int i = 0; i < copy.arguments().size(); i++) {
      Facts facts = folder.facts(copy.arguments().get(i));
      arriving.merge(copy.target().parameters().get(i), facts, Intervals::join);
    }
    out.add(copy);
  }

  /** Whether the only jump to a block's end is its last statement. */
  private static boolean isStraight(Label end, List<Statement> body, Map<Label, List<Jump>> jumps) {
    return Bodies.endsWithJump(body, end) && jumps.getOrDefault(end, List.of()).size() == 1;
  }

  private boolean neverChanges(Loop loop, int index) {
    for (Jump jump : originalJumps.getOrDefault(loop.head(), List.of())) {
      Value next = jump.arguments().get(index);
      if (!next.equals(loop.head().parameters().get(index))
          && !next.equals(loop.initial().get(index))) {
        return false;
      }
    }
    return true;
  }

  /** Replaces a parameter by the one outer value that it gets, or by an earlier one like it. */
  private void join(List<Parameter> originals, Label end, List<Statement> body) {
    List<Jump> jumps = copiedJumps.getOrDefault(end, List.of());
    Map<List<Value>, Parameter> byArguments = new HashMap<>();
    Set<Value> inner = null;
    for (int i = 0; i < originals.size(); i++) {
      Parameter parameter = end.parameters().get(i);
      folder.knowledge().define(parameter, Objects.requireNonNull(arriving.get(parameter)));
      List<Value> arguments = new ArrayList<>();
      for (Jump jump : jumps) {
        arguments.add(jump.arguments().get(i));
      }
      Value value = byArguments.computeIfAbsent(arguments, _ -> parameter);
      if (Collections.frequency(arguments, arguments.getFirst()) == arguments.size()) {
        inner = inner != null ? inner : definitions(body);
        value = inner.contains(arguments.getFirst()) ? value : arguments.getFirst();
      }
      bind(originals.get(i), folder.resolve(value));
    }
  }

  private static Set<Value> definitions(List<Statement> body) {
    Set<Value> values = new HashSet<>();
    Statement.walk(body, statement -> values.addAll(Bodies.definitions(statement)));
    return values;
  }

  private List<Statement> arm(Value condition, boolean truth, List<Statement> body) {
    return body.isEmpty()
        ? body
        : out.region(
            () -> {
              folder.assume(condition, truth);
              scoped(body);
            });
  }

  private void scoped(List<Statement> body) {
    memory.enterRegion();
    copy(body);
    memory.leaveRegion();
  }
}
