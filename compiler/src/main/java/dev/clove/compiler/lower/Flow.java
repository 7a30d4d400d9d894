package dev.clove.compiler.lower;

import dev.clove.compiler.ir.Block;
import dev.clove.compiler.ir.Jump;
import dev.clove.compiler.ir.Label;
import dev.clove.compiler.ir.Loop;
import dev.clove.compiler.ir.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Code with labels between its pieces, which jump to those labels in any direction. */
final class Flow {
  /** A piece of code or a label. */
  sealed interface Step {}

  /** Structured statements, and the labels outside them that they jump to. */
  record Code(List<Statement> statements, Set<Label> targets) implements Step {
    static Code of(List<Statement> statements) {
      Set<Label> targets = new LinkedHashSet<>();
      Set<Label> own = new HashSet<>();
      Statement.walk(
          statements,
          statement -> {
            if (statement instanceof Block block) {
              own.add(block.end());
            } else if (statement instanceof Loop loop) {
              own.add(loop.head());
            } else if (statement instanceof Jump jump && !own.contains(jump.target())) {
              targets.add(jump.target());
            }
          });
      return new Code(statements, targets);
    }
  }

  /** A label. If jumps go back to it, their loop has that unroll hint. */
  record Mark(Label label, int unroll) implements Step {}

  private final List<Step> steps = new ArrayList<>();
  private final Set<Label> targets = new HashSet<>();

  /** The labels here that code elsewhere may jump to. */
  private final Set<Label> entries = new HashSet<>();

  private boolean reachable = true;

  List<Step> steps() {
    return steps;
  }

  /** Whether control can run off the end. */
  boolean reachable() {
    return reachable;
  }

  /** Whether the only way in is at the top. */
  boolean isClosed() {
    return entries.isEmpty();
  }

  void add(List<Statement> statements) {
    if (reachable && !statements.isEmpty()) {
      Code code = Code.of(statements);
      steps.add(code);
      targets.addAll(code.targets);
      reachable = Statement.fallsThrough(statements);
    }
  }

  void jump(Label target) {
    add(List.of(new Jump(target, List.of())));
  }

  /** Places the head of a loop. */
  void head(Label label, int unroll) {
    steps.add(new Mark(label, unroll));
    reachable = true;
  }

  /** Places a label that only the code so far may jump to, if any of it does. */
  void join(Label label) {
    if (targets.contains(label)) {
      head(label, Loop.NO_HINT);
    }
  }

  /** Places a label that any code may jump to. */
  void entry(Label label) {
    entries.add(label);
    head(label, Loop.NO_HINT);
  }

  /** Says that every jump to this entry is now inside. */
  void close(Label entry) {
    entries.remove(entry);
  }

  /** The label at the very end, if there is one. */
  @Nullable Label lastLabel() {
    return !steps.isEmpty() && steps.getLast() instanceof Mark mark ? mark.label : null;
  }

  void append(Flow next) {
    if (reachable || !next.isClosed()) {
      steps.addAll(next.steps);
      targets.addAll(next.targets);
      entries.addAll(next.entries);
      reachable = next.reachable;
    }
  }
}
