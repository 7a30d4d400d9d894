package dev.clove.cpu.lane;

import dev.clove.compiler.ir.Op.Effect;
import dev.clove.cpu.lane.Operand.Register;
import dev.clove.cpu.lane.Step.Assign;
import dev.clove.cpu.lane.Step.Branch;
import dev.clove.cpu.lane.Step.Declare;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Removes the steps whose results nothing needs. */
final class DeadSteps {
  private final Map<Register, List<Operand>> sources = new HashMap<>();
  private final Deque<Operand> pending = new ArrayDeque<>();
  private final Set<Register> needed = new HashSet<>();

  private DeadSteps() {}

  static List<Step> remove(List<Step> steps) {
    DeadSteps pass = new DeadSteps();
    Step.walk(steps, pass::note);
    while (!pass.pending.isEmpty()) {
      if (pass.pending.pop() instanceof Register register && pass.needed.add(register)) {
        pass.pending.addAll(pass.sources.getOrDefault(register, List.of()));
      }
    }
    return pass.sweep(steps);
  }

  private void note(Step step) {
    if (step instanceof Assign assign
        && assign.result() != null
        && assign.op().effect() != Effect.WRITES) {
      sources.computeIfAbsent(assign.result(), _ -> new ArrayList<>()).addAll(assign.operands());
    } else {
      pending.addAll(step.operands());
    }
  }

  private List<Step> sweep(List<Step> steps) {
    List<Step> kept = new ArrayList<>();
    for (Step original : steps) {
      Step step = original.withBodies(this::sweep);
      boolean keep =
          switch (step) {
            case Assign a -> a.op().effect() == Effect.WRITES || needed.contains(a.result());
            case Declare d -> needed.contains(d.variable());
            case Branch b -> !b.then().isEmpty() || !b.otherwise().isEmpty();
            default -> true;
          };
      if (keep) {
        kept.add(step);
      }
    }
    return kept;
  }
}
