package dev.clove.cpu.classify;

import dev.clove.compiler.ir.Function;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Statement;
import dev.clove.compiler.ir.Value;
import dev.clove.cpu.prepare.DeviceOp;
import dev.clove.cpu.prepare.Inputs;
import dev.clove.cpu.prepare.PreparedKernel;
import dev.clove.cpu.prepare.Specialisation;
import dev.clove.cpu.prepare.Surveys;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Where interior code may {@link Guess}. A wrong guess starts the batch again in general code, or
 * the whole work-group if it cooperates, so nothing irrevocable may have happened by then.
 */
final class Openings {
  private final Set<Instruction> open = new HashSet<>();
  private final Set<Value> loaded = new HashSet<>();

  Openings(Function body, PreparedKernel kernel, Specialisation target) {
    if (!target.interior()) {
      return;
    }
    boolean apart = target.assumptions().apart();
    List<Instruction> order = new ArrayList<>();
    body.forEachInstruction(order::add);
    Set<Instruction> repeated =
        Surveys.inLoopsWith(body, in -> kernel.traffic().isIrrevocable(in, apart));
    int end = 0;
    while (end < order.size()
        && !repeated.contains(order.get(end))
        && !kernel.traffic().isIrrevocable(order.get(end), apart)) {
      end++;
    }
    if (kernel.cooperates() && end < order.size()) {
      // Other batches may have run to the end of the phase.
      Set<Instruction> certain = unconditional(body);
      while (end > 0 && !(isBarrier(order.get(end)) && certain.contains(order.get(end)))) {
        end--;
      }
    }
    open.addAll(order.subList(0, end));
    if (kernel.cooperates()) {
      // What follows from local ids alone goes wrong in every work-group, if in any.
      open.retainAll(Surveys.following(body, Openings::isGroupId));
    }
    loaded.addAll(Surveys.following(body, in -> in.op() instanceof DeviceOp.Access));
  }

  /** An index that starts from loaded data has its ends anywhere. */
  boolean allow(Instruction in, Value linear) {
    return open.contains(in) && !loaded.contains(linear);
  }

  private static boolean isBarrier(Instruction in) {
    return in.op() == Op.Synchronise.BARRIER;
  }

  private static boolean isGroupId(Instruction in) {
    return in.op() instanceof DeviceOp.Input input
        && input.index() >= Inputs.POSITION
        && input.index() < Inputs.GLOBAL_SIZE;
  }

  private static Set<Instruction> unconditional(Function body) {
    Set<Instruction> outermost = new HashSet<>();
    for (Statement statement : body.body()) {
      if (statement instanceof Instruction in) {
        outermost.add(in);
      }
    }
    return outermost;
  }
}
