package dev.clove.cpu.lane;

import dev.clove.compiler.ir.Op.Comparison;
import dev.clove.cpu.lane.Operand.Literal;
import dev.clove.cpu.lane.Operand.Register;
import dev.clove.cpu.lane.Step.Assign;
import dev.clove.cpu.lane.Step.Barrier;
import dev.clove.cpu.lane.Step.Branch;
import dev.clove.cpu.lane.Step.Goto;
import dev.clove.cpu.lane.Step.Mark;
import dev.clove.cpu.lane.Step.Region;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Removes barriers by making each batch a coroutine. A phase is all that can run between one
 * barrier and the next, and a work-group runs each phase over all its batches in turn. No barrier
 * needs to be proved uniform: one under a condition or after an early return works as on a GPU.
 */
final class Phases {
  private final Names names;
  private final Homes homes;
  private final int states;
  private final Map<Barrier, Integer> phaseAfter = new LinkedHashMap<>();

  Phases(Names names, Homes homes, int states) {
    this.names = names;
    this.homes = homes;
    this.states = states;
  }

  List<List<Step>> split(List<Step> steps) {
    Step.walk(
        steps,
        step -> {
          if (step instanceof Barrier barrier) {
            phaseAfter.put(barrier, phaseAfter.size() + 1);
          }
        });
    if (phaseAfter.isEmpty()) {
      return List.of(steps);
    }
    List<List<Step>> phases = new ArrayList<>();
    phases.add(phase(0, steps));
    phaseAfter.forEach(
        (barrier, number) ->
            phases.add(phase(number, Objects.requireNonNull(after(barrier, steps)))));
    return phases;
  }

  /** What remains of {@code steps} once {@code barrier} is passed, or null if it is elsewhere. */
  private @Nullable List<Step> after(Barrier barrier, List<Step> steps) {
    for (int i = 0; i < steps.size(); i++) {
      List<Step> inner = inside(barrier, steps.get(i));
      if (inner != null) {
        List<Step> rest = new ArrayList<>(inner);
        rest.addAll(steps.subList(i + 1, steps.size()));
        return rest;
      }
    }
    return null;
  }

  private @Nullable List<Step> inside(Barrier barrier, Step step) {
    if (step instanceof Barrier) {
      return step.equals(barrier) ? List.of() : null;
    }
    for (List<Step> body : step.bodies()) {
      List<Step> rest = after(barrier, body);
      if (rest == null) {
        continue;
      }
      if (!(step instanceof Region region)) {
        return rest;
      }
      if (!region.loop()) {
        return List.of(new Region(region.mark(), false, rest));
      }
      // loop H { a; barrier; b }  =>  block E { block H { b; goto E }; loop H { a; barrier; b } }
      Mark end = names.mark();
      List<Step> firstPass = new ArrayList<>(rest);
      firstPass.add(new Goto(end));
      return List.of(
          new Region(end, false, List.of(new Region(region.mark(), false, firstPass), region)));
    }
    return null;
  }

  /**
   * Runs {@code steps} up to the next barrier, in a batch that waits for phase {@code number}, as
   * all do for the first.
   */
  private List<Step> phase(int number, List<Step> steps) {
    List<Step> phase = new ArrayList<>();
    Operand index = homes.perBatchIndex(states, 1, phase);
    Suspender suspender = new Suspender(index, names.mark());
    List<Step> body = suspender.copy(steps, Map.of());
    if (Step.fallsThrough(body)) {
      body.add(suspender.setState(LaneProgram.FINISHED));
    }
    if (number == 0) {
      phase.add(new Region(suspender.end, false, body));
      return phase;
    }
    Register state = names.temporary(LaneType.INT);
    phase.add(new Assign(state, new LaneOp.Fill(), List.of(index)));
    phase.add(
        new Branch(
            Comparison.EQ,
            List.of(state, Literal.ofInt(number)),
            List.of(new Region(suspender.end, false, body)),
            List.of()));
    return phase;
  }

  /** Copies steps with fresh marks, ending the phase at each barrier. */
  private final class Suspender {
    private final Operand stateIndex;
    private final Mark end;

    Suspender(Operand stateIndex, Mark end) {
      this.stateIndex = stateIndex;
      this.end = end;
    }

    Step setState(int state) {
      return new Assign(null, new LaneOp.Spill(), List.of(stateIndex, Literal.ofInt(state)));
    }

    List<Step> copy(List<Step> steps, Map<Mark, Mark> marks) {
      List<Step> copy = new ArrayList<>();
      for (Step step : steps) {
        switch (step) {
          case Barrier barrier -> {
            copy.add(setState(Objects.requireNonNull(phaseAfter.get(barrier))));
            copy.add(new Goto(end));
          }
          case Goto jump -> copy.add(new Goto(Objects.requireNonNull(marks.get(jump.target()))));
          case Region region -> {
            Map<Mark, Mark> inner = new HashMap<>(marks);
            Mark mark = names.mark();
            inner.put(region.mark(), mark);
            copy.add(new Region(mark, region.loop(), copy(region.body(), inner)));
          }
          default -> copy.add(step.withBodies(body -> copy(body, marks)));
        }
        if (!Step.fallsThrough(copy)) {
          break;
        }
      }
      return copy;
    }
  }
}
