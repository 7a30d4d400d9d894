package dev.clove.compiler.optimise;

import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Function;
import dev.clove.compiler.ir.If;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Jump;
import dev.clove.compiler.ir.Label;
import dev.clove.compiler.ir.Loop;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Op.Comparison;
import dev.clove.compiler.ir.Op.Compose;
import dev.clove.compiler.ir.Op.Conversion;
import dev.clove.compiler.ir.Parameter;
import dev.clove.compiler.ir.Statement;
import dev.clove.compiler.ir.Value;
import dev.clove.compiler.ir.Variable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the private arrays whose every index would be constant if some loops were unrolled. */
final class StaticIndices {
  /** An array with more elements is better off in memory than in that many values. */
  private static final int MAX_ELEMENTS = 256;

  /** For each value that depends on counters and constants alone, the heads of those loops. */
  private final Map<Value, Set<Label>> counters = new HashMap<>();

  /** For each loop that such a value ends, the heads which that value depends on. */
  private final Map<Label, Set<Label>> exits = new HashMap<>();

  private final Map<Variable, List<Accesses.Access>> accesses;

  StaticIndices(Function function, List<Loop> loops) {
    accesses = Accesses.of(function);
    if (!accesses.isEmpty()) {
      Statement.walk(function.body(), this::visit);
      loops.forEach(this::findExit);
    }
  }

  /** For each such array, the heads of the loops to unroll. */
  List<Set<Label>> demands() {
    List<Set<Label>> demands = new ArrayList<>();
    accesses.forEach(
        (variable, uses) -> {
          Set<Label> heads = union(uses.stream().map(Accesses.Access::offset).toList());
          Set<Label> all = heads == null ? null : closure(heads);
          if (all != null && variable.bytes() <= MAX_ELEMENTS * variable.elementBytes()) {
            demands.add(all);
          }
        });
    return demands;
  }

  /** Whether the loop's trip count is constant only once another loop is unrolled. */
  boolean waitsForOuterLoop(Label head) {
    return exits.getOrDefault(head, Set.of()).size() > 1;
  }

  private void visit(Statement statement) {
    if (statement instanceof Instruction instruction) {
      Op op = instruction.op();
      boolean folds =
          op instanceof Arithmetic
              || op instanceof Comparison
              || op instanceof Conversion
              || op.equals(Compose.SELECT);
      Set<Label> heads = folds ? union(instruction.operands()) : null;
      if (heads != null) {
        counters.put(instruction, heads);
      }
    } else if (statement instanceof Loop loop) {
      Jump back = Bodies.onlyBackJump(loop);
      for (int i = 0; back != null && i < loop.initial().size(); i++) {
        Parameter parameter = loop.head().parameters().get(i);
        if (back.arguments().get(i) instanceof Instruction step
            && step.op() instanceof Arithmetic) {
          List<Value> inputs = new ArrayList<>(step.operands());
          Collections.replaceAll(inputs, parameter, loop.initial().get(i));
          Set<Label> heads = union(inputs);
          if (heads != null && step.operands().contains(parameter)) {
            heads.add(loop.head());
            counters.put(parameter, heads);
          }
        }
      }
    }
  }

  private void findExit(Loop loop) {
    for (Statement statement : loop.body()) {
      if (statement instanceof If guard && Bodies.isGuard(guard)) {
        findExit(loop.head(), guard.condition(), 3);
      }
    }
  }

  private void findExit(Label head, Value condition, int depth) {
    Set<Label> heads = counters.get(condition);
    if (heads != null && heads.contains(head)) {
      exits.putIfAbsent(head, heads);
    } else if (depth > 0
        && condition instanceof Instruction logic
        && logic.op() instanceof Arithmetic) {
      logic.operands().forEach(part -> findExit(head, part, depth - 1));
    }
  }

  private @Nullable Set<Label> union(List<Value> values) {
    Set<Label> union = new HashSet<>();
    for (Value value : values) {
      Set<Label> heads = value instanceof Constant ? Set.of() : counters.get(value);
      if (heads == null) {
        return null;
      }
      union.addAll(heads);
    }
    return union;
  }

  /** These loops and those that their trip counts depend on, or null if one is not counted. */
  private @Nullable Set<Label> closure(Set<Label> heads) {
    Set<Label> all = Closure.of(heads, exits::get);
    return exits.keySet().containsAll(all) ? all : null;
  }
}
