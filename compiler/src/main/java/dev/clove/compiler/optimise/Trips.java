package dev.clove.compiler.optimise;

import dev.clove.compiler.ir.Block;
import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Evaluator;
import dev.clove.compiler.ir.If;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Jump;
import dev.clove.compiler.ir.Label;
import dev.clove.compiler.ir.Loop;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Parameter;
import dev.clove.compiler.ir.Statement;
import dev.clove.compiler.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What unrolling a loop would give, found by running its constant part.
 *
 * @param count how often the back jump is taken, unless another exit comes first
 * @param size the statements that would be left
 */
record Trips(int count, int size) {
  private static final int MAX_COUNT = 1024;

  /**
   * Null if no constant test ends the loop, or if it grows beyond {@code budget}.
   *
   * @param weights the size that stands for each inner loop
   */
  static @Nullable Trips of(Loop loop, int budget, Map<Label, Integer> weights) {
    Jump back = Bodies.onlyBackJump(loop);
    if (back == null) {
      return null;
    }
    Map<Value, Value> known = new HashMap<>();
    List<Value> arguments = loop.initial();
    int size = 0;
    for (int count = 0; count <= MAX_COUNT && (count <= 1 || size <= budget); count++) {
      for (int i = 0; i < arguments.size(); i++) {
        Parameter parameter = loop.head().parameters().get(i);
        known.put(parameter, arguments.get(i) instanceof Constant constant ? constant : parameter);
      }

      int sizeBefore = size;
      for (Statement statement : Bodies.allButLast(loop.body())) {
        if (statement instanceof Instruction step) {
          Constant value = evaluate(step, resolve(step.operands(), known));
          known.put(step, value != null ? value : step);
          size += value != null ? 0 : 1;
        } else if (statement instanceof If guard
            && Bodies.isGuard(guard)
            && known.getOrDefault(guard.condition(), guard.condition()) instanceof Constant taken) {
          if (taken.bits() != 0) {
            boolean copiesNothing = count == 0 || (count == 1 && size - sizeBefore <= budget / 2);
            return size <= budget || copiesNothing ? new Trips(count, size) : null;
          }

        } else {
          size += weight(List.of(statement), weights);
        }
      }

      arguments = resolve(back.arguments(), known);
    }
    return null;
  }

  static int weight(List<Statement> body, Map<Label, Integer> weights) {
    int weight = 0;
    for (Statement statement : body) {
      weight +=
          switch (statement) {
            case Instruction _ -> 1;
            case Jump _ -> 0;
            case If branch ->
                1 + weight(branch.then(), weights) + weight(branch.otherwise(), weights);
            case Block block -> weight(block.body(), weights);
            case Loop loop -> weights.getOrDefault(loop.head(), 0);
          };
    }
    return weight;
  }

  /** In {@code i < 4 && p} the counter alone can end the loop. */
  private static @Nullable Constant evaluate(Instruction step, List<Value> operands) {
    if (step.op().equals(Arithmetic.AND) && operands.contains(Constant.FALSE)) {
      return Constant.FALSE;
    }
    if (step.op().equals(Arithmetic.OR) && operands.contains(Constant.TRUE)) {
      return Constant.TRUE;
    }
    return Evaluator.evaluate(step.op(), step.type(), operands);
  }

  private static List<Value> resolve(List<Value> values, Map<Value, Value> known) {
    List<Value> resolved = new ArrayList<>(values.size());
    for (Value value : values) {
      resolved.add(known.getOrDefault(value, value));
    }
    return resolved;
  }
}
