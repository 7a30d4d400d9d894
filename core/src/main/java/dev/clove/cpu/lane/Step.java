package dev.clove.cpu.lane;

import dev.clove.compiler.ir.Op.Comparison;
import dev.clove.cpu.lane.Operand.Register;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One statement of the lane IR. */
public sealed interface Step {
  /** Names a region. */
  record Mark(int number) {}

  /** Runs an operation. */
  record Assign(@Nullable Register result, LaneOp op, List<Operand> operands) implements Step {}

  /** Starts a variable's life, which lasts to the end of the list. It emits no code. */
  record Declare(Register variable) implements Step {}

  /** Compares two scalars, and runs one of two lists. */
  record Branch(Comparison test, List<Operand> operands, List<Step> then, List<Step> otherwise)
      implements Step {}

  /** A {@link Goto} its mark leaves a block and restarts a loop. Both end where their body does. */
  record Region(Mark mark, boolean loop, List<Step> body) implements Step {}

  /** Jumps to the mark of an enclosing region. */
  record Goto(Mark target) implements Step {}

  /** Waits for the other batches of the work-group. */
  record Barrier(int number) implements Step {}

  /** Leaves a part that was cut out, telling its caller how to go on. */
  record Return(int code) implements Step {}

  /** What this step reads, its nested steps aside. */
  default List<Operand> operands() {
    return List.of();
  }

  /** The lists nested in this step. */
  default List<List<Step>> bodies() {
    return switch (this) {
      case Branch branch -> List.of(branch.then(), branch.otherwise());
      case Region region -> List.of(region.body());
      default -> List.of();
    };
  }

  /** This step with each nested list changed. */
  default Step withBodies(UnaryOperator<List<Step>> change) {
    return switch (this) {
      case Branch b ->
          new Branch(b.test(), b.operands(), change.apply(b.then()), change.apply(b.otherwise()));
      case Region r -> new Region(r.mark(), r.loop(), change.apply(r.body()));
      default -> this;
    };
  }

  /** Visits every step in program order. */
  static void walk(List<Step> steps, Consumer<Step> visitor) {
    for (Step step : steps) {
      visitor.accept(step);
      for (List<Step> body : step.bodies()) {
        walk(body, visitor);
      }
    }
  }

  /** Whether control can run off the end of a list that holds no unreachable step. */
  static boolean fallsThrough(List<Step> steps) {
    return steps.isEmpty()
        || switch (steps.getLast()) {
          case Goto _, Return _ -> false;
          case Branch b -> fallsThrough(b.then()) || fallsThrough(b.otherwise());
          case Region r -> fallsThrough(r.body()) || (!r.loop() && jumps(r.body(), r.mark()));
          case Assign _, Declare _, Barrier _ -> true;
        };
  }

  private static boolean jumps(List<Step> steps, Mark target) {
    for (Step step : steps.reversed()) {
      if (step instanceof Goto jump && jump.target().equals(target)) {
        return true;
      }
      for (List<Step> body : step.bodies()) {
        if (jumps(body, target)) {
          return true;
        }
      }
    }
    return false;
  }
}
