package dev.clove.cpu.jvm;

import dev.clove.cpu.lane.LaneType;
import dev.clove.cpu.lane.Operand;
import dev.clove.cpu.lane.Operand.Register;
import dev.clove.cpu.lane.Step;
import java.lang.classfile.CodeBuilder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;

/**
 * Gives each register a local variable, and uses one again once its register is dead. The JIT
 * copies every local for each call that it inlines, so fewer of them compile faster.
 */
final class Locals {
  private static final class Life {
    final int start;
    int end;
    int slot;

    Life(int start) {
      this.start = start;
    }
  }

  private final Map<Register, Life> lives = new LinkedHashMap<>();
  private int time;

  Locals(List<Step> routine, CodeBuilder code) {
    measure(routine);
    Map<LaneType, PriorityQueue<Life>> holders = new EnumMap<>(LaneType.class);
    lives.forEach(
        (register, life) -> {
          PriorityQueue<Life> byEnd =
              holders.computeIfAbsent(
                  register.type(), _ -> new PriorityQueue<>(Comparator.comparingInt(l -> l.end)));
          boolean free = !byEnd.isEmpty() && byEnd.element().end <= life.start;
          life.slot =
              free ? byEnd.remove().slot : code.allocateLocal(Descriptors.kind(register.type()));
          byEnd.add(life);
        });
  }

  int slot(Register register) {
    return Objects.requireNonNull(lives.get(register)).slot;
  }

  private void measure(List<Step> steps) {
    for (Step step : steps) {
      int start = ++time;
      List<Operand> mentioned = new ArrayList<>(step.operands());
      if (step instanceof Step.Assign assign && assign.result() != null) {
        mentioned.add(assign.result());
      }
      for (Operand operand : mentioned) {
        if (operand instanceof Register register) {
          lives.computeIfAbsent(register, _ -> new Life(start)).end = start;
        }
      }
      step.bodies().forEach(this::measure);
      if (step instanceof Step.Region region && region.loop()) {
        time++;
        for (Life life : lives.values()) {
          if (life.start < start && life.end > start) {
            life.end = time;
          }
        }
      }
    }
  }
}
