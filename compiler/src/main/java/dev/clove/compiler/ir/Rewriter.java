package dev.clove.compiler.ir;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Copies a function, with fresh values and labels. A pass overrides the cases that it changes. */
public class Rewriter {
  protected final Builder out;
  private final Map<Value, Value> values = new HashMap<>();
  private final Map<Label, Label> labels = new HashMap<>();

  public Rewriter(Builder out) {
    this.out = out;
  }

  /** The copy of {@code function}, which shares its parameters. */
  public Function rewrite(Function function) {
    Label exit = declare(function.exit());
    List<Statement> body = out.region(() -> copy(function.body()));
    return new Function(function.name(), function.parameters(), exit, body);
  }

  /** What stands for {@code original} in the copy. A value from outside stands for itself. */
  public final Value map(Value original) {
    return values.getOrDefault(original, original);
  }

  public final List<Value> map(List<? extends Value> originals) {
    return originals.stream().map(this::map).toList();
  }

  public final Label map(Label original) {
    return Objects.requireNonNullElse(labels.get(original), original);
  }

  public final void bind(Value original, Value copy) {
    values.put(original, copy);
  }

  public final void bind(Label original, Label copy) {
    labels.put(original, copy);
  }

  /** Makes the copy of a label, and binds it and its parameters. */
  public Label declare(Label original) {
    List<Parameter> parameters =
        original.parameters().stream().map(p -> new Parameter(p.name(), p.type())).toList();
    for (int i = 0; i < parameters.size(); i++) {
      bind(original.parameters().get(i), parameters.get(i));
    }
    Label copy = new Label(original.name(), parameters);
    bind(original, copy);
    return copy;
  }

  /** Appends the copy of {@code body}, as far as control reaches. */
  public void copy(List<Statement> body) {
    for (Statement statement : body) {
      if (!out.reachable()) {
        return;
      }
      switch (statement) {
        case Instruction instruction -> {
          out.at(instruction.position());
          bind(instruction, instruction(instruction));
        }
        case If branch -> branch(branch);
        case Block block -> block(block);
        case Loop loop -> loop(loop);
        case Jump jump -> jump(jump);
      }
    }
  }

  /** Appends what replaces {@code original}, and returns the value that stands for it. */
  protected Value instruction(Instruction original) {
    return out.emit(original.op(), original.type(), map(original.operands()));
  }

  protected void branch(If original) {
    out.branch(
        map(original.condition()), () -> copy(original.then()), () -> copy(original.otherwise()));
  }

  protected void block(Block original) {
    out.block(declare(original.end()), () -> copy(original.body()));
  }

  protected void loop(Loop original) {
    List<Value> initial = map(original.initial());
    out.loop(declare(original.head()), initial, original.unroll(), () -> copy(original.body()));
  }

  protected void jump(Jump original) {
    out.add(new Jump(map(original.target()), map(original.arguments())));
  }
}
