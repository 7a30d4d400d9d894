package dev.clove.cpu.classify;

import dev.clove.compiler.ir.Block;
import dev.clove.compiler.ir.Function;
import dev.clove.compiler.ir.If;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Jump;
import dev.clove.compiler.ir.Label;
import dev.clove.compiler.ir.Loop;
import dev.clove.compiler.ir.Parameter;
import dev.clove.compiler.ir.Statement;
import dev.clove.compiler.ir.Value;
import dev.clove.compiler.optimise.Ranges;
import dev.clove.cpu.prepare.PreparedKernel;
import dev.clove.cpu.prepare.Specialisation;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The shape of every value of a kernel, and the labels that lanes reach at different times. Such a
 * label is divergent: a jump to it leaves a branch on a varying condition or another such label's
 * region.
 */
public final class Shapes {
  /** The regions around a statement, innermost first. Without a label it is a varying branch. */
  private record Scope(@Nullable Label label, boolean loop, @Nullable Scope outer) {}

  private final Map<Value, Shape> shapes = new HashMap<>();
  private final Set<Label> divergent = new HashSet<>();
  private final Map<Label, Jump> firstJump = new HashMap<>();
  private final Set<Label> reachedRepeatedly = new HashSet<>();
  private final Ranges ranges;
  private final Transfer transfer;
  private int changes;

  /** {@code body} is the kernel's, specialised for {@code target}. */
  Shapes(Function body, PreparedKernel kernel, Specialisation target) {
    int lanes = target.batch().lanes();
    ranges = new Ranges(body);
    transfer = new Transfer(lanes, ranges, this::of, new Openings(body, kernel, target));
    if (lanes > 1) {
      settle(body.body(), new Scope(body.exit(), false, null));
    }
  }

  /** The guess on which an instruction's shape rests, or null. */
  public @Nullable Guess guess(Instruction in) {
    return transfer.guesses().get(in);
  }

  public boolean guesses() {
    return !transfer.guesses().isEmpty();
  }

  public Shape of(Value value) {
    return shapes.getOrDefault(value, new Shape.Uniform());
  }

  public Ranges ranges() {
    return ranges;
  }

  public boolean isDivergent(Label label) {
    return divergent.contains(label);
  }

  /** Whether some lanes may wait at a label outside {@code body} while others go on in it. */
  public boolean losesLanes(List<Statement> body) {
    if (divergent.isEmpty()) {
      return false;
    }
    Set<Label> inside = new HashSet<>();
    Set<Label> outside = new HashSet<>();
    Statement.walk(
        body,
        statement -> {
          switch (statement) {
            case Block block -> inside.add(block.end());
            case Loop loop -> inside.add(loop.head());
            case Jump jump when !inside.contains(jump.target()) -> outside.add(jump.target());
            default -> {}
          }
        });
    return outside.stream().anyMatch(divergent::contains);
  }

  private void settle(List<Statement> body, Scope scope) {
    int before;
    do {
      before = changes;
      visit(body, scope);
    } while (changes != before);
  }

  private void visit(List<Statement> body, Scope scope) {
    for (Statement statement : body) {
      switch (statement) {
        case Instruction instruction -> shapes.put(instruction, transfer.of(instruction));
        case If branch -> {
          Scope arms = of(branch.condition()).isUniform() ? scope : new Scope(null, false, scope);
          visit(branch.then(), arms);
          visit(branch.otherwise(), arms);
        }
        case Block block -> {
          visit(block.body(), new Scope(block.end(), false, scope));
          blend(block.end());
        }
        case Loop loop -> {
          pass(loop.head(), loop.initial());
          settle(loop.body(), new Scope(loop.head(), true, scope));
        }
        case Jump jump -> jump(jump, scope);
      }
    }
  }

  private void jump(Jump jump, Scope innermost) {
    Label target = jump.target();
    // By identity: two jumps may be equal and yet stand in two places.
    if (firstJump.computeIfAbsent(target, _ -> jump) != jump) {
      reachedRepeatedly.add(target);
    }
    Scope scope = innermost;
    for (; !target.equals(scope.label()); scope = Objects.requireNonNull(scope.outer())) {
      if (scope.loop()) {
        reachedRepeatedly.add(target);
      }
      if ((scope.label() == null || isDivergent(scope.label())) && divergent.add(target)) {
        changes++;
      }
    }
    pass(target, jump.arguments());
    if (scope.loop()) {
      blend(target);
    }
  }

  private void pass(Label target, List<Value> arguments) {
    for (int i = 0; i < arguments.size(); i++) {
      widen(target.parameters().get(i), of(arguments.get(i)));
    }
  }

  /** Lanes that come to a label at different times bring values of their own. */
  private void blend(Label label) {
    if (isDivergent(label) && reachedRepeatedly.contains(label)) {
      label.parameters().forEach(parameter -> widen(parameter, new Shape.Varying(false)));
    }
  }

  private void widen(Parameter parameter, Shape shape) {
    Shape before = shapes.get(parameter);
    Shape after = before == null ? shape : Transfer.join(before, shape);
    if (!after.equals(before)) {
      shapes.put(parameter, after);
      changes += before == null ? 0 : 1;
    }
  }
}
