package dev.clove.compiler.optimise;

import dev.clove.compiler.ir.Block;
import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Function;
import dev.clove.compiler.ir.If;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Jump;
import dev.clove.compiler.ir.Label;
import dev.clove.compiler.ir.Loop;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Statement;
import dev.clove.compiler.ir.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Removes the instructions, loads, label parameters and branches that no effect depends on. */
final class DeadCode {
  private final Label exit;
  private final Map<Value, List<Value>> sources = new HashMap<>();
  private final Set<Value> live = new HashSet<>();
  private final Deque<Value> pending = new ArrayDeque<>();
  private final Map<Label, Label> labels = new HashMap<>();

  private DeadCode(Label exit) {
    this.exit = exit;
  }

  static Function remove(Function function) {
    DeadCode pass = new DeadCode(function.exit());
    pass.exit.parameters().forEach(pass::need);
    pass.findRoots(function.body());
    pass.propagate();
    return Bodies.withBody(function, pass.sweep(function.body()));
  }

  /** Returns whether it matters that the body runs. */
  private boolean findRoots(List<Statement> body) {
    boolean matters = false;
    for (Statement statement : body) {
      matters |=
          switch (statement) {
            case Instruction instruction ->
                instruction.op().effect() == Op.Effect.WRITES && need(instruction);
            case If branch -> {
              boolean then = findRoots(branch.then());
              yield (findRoots(branch.otherwise()) || then) && need(branch.condition());
            }
            case Block block -> findRoots(block.body());
            case Loop loop -> {
              feed(loop.head(), loop.initial());
              yield findRoots(loop.body());
            }
            case Jump jump -> {
              feed(jump.target(), jump.arguments());
              yield true;
            }
          };
    }
    return matters;
  }

  private void feed(Label label, List<Value> arguments) {
    for (int i = 0; i < arguments.size(); i++) {
      sources
          .computeIfAbsent(label.parameters().get(i), _ -> new ArrayList<>())
          .add(arguments.get(i));
    }
  }

  private boolean need(Value value) {
    if (!(value instanceof Constant) && live.add(value)) {
      pending.push(value);
    }
    return true;
  }

  private void propagate() {
    while (!pending.isEmpty()) {
      Value value = pending.pop();
      List<Value> inputs =
          value instanceof Instruction instruction
              ? instruction.operands()
              : sources.getOrDefault(value, List.of());
      for (int i = 0; i < inputs.size(); i++) {
        need(inputs.get(i));
      }
    }
  }

  private List<Statement> sweep(List<Statement> body) {
    List<Statement> kept = new ArrayList<>();
    for (Statement statement : body) {
      switch (statement) {
        case Instruction instruction -> {
          if (live.contains(instruction)) {
            kept.add(instruction);
          }
        }
        case If branch -> {
          If swept = new If(branch.condition(), sweep(branch.then()), sweep(branch.otherwise()));
          if (!swept.then().isEmpty() || !swept.otherwise().isEmpty()) {
            kept.add(swept);
          }
        }
        case Block block -> {
          Block swept = new Block(trim(block.end()), sweep(block.body()));
          if (!swept.body().isEmpty()) {
            kept.add(swept);
          }
        }
        case Loop loop -> {
          List<Value> initial = forLive(loop.head(), loop.initial());
          kept.add(new Loop(trim(loop.head()), initial, sweep(loop.body()), loop.unroll()));
        }
        case Jump jump -> {
          Label target = labels.getOrDefault(jump.target(), exit);
          kept.add(new Jump(target, forLive(jump.target(), jump.arguments())));
        }
      }
    }
    return kept;
  }

  private Label trim(Label label) {
    Label trimmed = new Label(label.name(), forLive(label, label.parameters()));
    labels.put(label, trimmed);
    return trimmed;
  }

  private <T> List<T> forLive(Label label, List<T> perParameter) {
    List<T> kept = new ArrayList<>();
    for (int i = 0; i < perParameter.size(); i++) {
      if (live.contains(label.parameters().get(i))) {
        kept.add(perParameter.get(i));
      }
    }
    return kept;
  }
}
