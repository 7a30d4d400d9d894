package dev.clove.cpu.lane;

import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.cpu.lane.Operand.Register;
import dev.clove.cpu.lane.Step.Assign;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The temporaries that follow from the item and the inputs in a few cheap steps. Another routine
 * does better to compute such a value again than to load it.
 */
final class Recipes {
  private static final int MOST_STEPS = 8;
  private static final Set<Op> CHEAP =
      Set.of(
          Arithmetic.ADD,
          Arithmetic.SUB,
          Arithmetic.MUL,
          Arithmetic.AND,
          Arithmetic.SHL,
          Arithmetic.SHR,
          Arithmetic.SAR,
          Op.Conversion.SIGN_EXTEND,
          Op.Conversion.TRUNCATE);

  private record Recipe(Assign last, int steps) {}

  private final Map<Register, Recipe> recipes = new HashMap<>();

  Recipes(List<Step> steps) {
    Step.walk(
        steps,
        step -> {
          if (step instanceof Assign assign && assign.result() != null && isCheap(assign)) {
            int count = 1 + assign.operands().stream().mapToInt(this::steps).sum();
            if (count <= (assign.result().type().isScalar() ? MOST_STEPS : MOST_STEPS / 4)) {
              recipes.put(assign.result(), new Recipe(assign, count));
            }
          }
        });
  }

  /** The step that computes {@code register}, or null if it is not worth repeating. */
  @Nullable Assign of(Register register) {
    Recipe recipe = recipes.get(register);
    return recipe == null ? null : recipe.last();
  }

  private static boolean isCheap(Assign assign) {
    return assign.op() == LaneOp.Simple.BROADCAST
        || (assign.op() instanceof LaneOp.Compute(Op op) && CHEAP.contains(op));
  }

  private int steps(Operand operand) {
    if (!(operand instanceof Register register)) {
      return 0;
    }
    Recipe recipe = recipes.get(register);
    return recipe == null ? MOST_STEPS : recipe.steps();
  }
}
