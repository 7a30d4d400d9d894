package dev.clove.cpu.lane;

import dev.clove.compiler.ir.Op.Comparison;
import dev.clove.cpu.lane.Operand.Literal;
import dev.clove.cpu.lane.Operand.Register;
import dev.clove.cpu.lane.Step.Assign;
import dev.clove.cpu.lane.Step.Branch;
import dev.clove.cpu.lane.Step.Goto;
import dev.clove.cpu.lane.Step.Mark;
import dev.clove.cpu.lane.Step.Region;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Cuts routines that are too heavy for a just-in-time compiler into parts. It works from the
 * outside in and never opens a step that fits, so an inner loop stays whole wherever it can.
 */
final class Cutter {
  /** What a part returns when it runs off its end. Higher codes stand for jumps out of it. */
  private static final int FELL_THROUGH = 0;

  private final Names names;
  private final List<List<Step>> routines;
  private final int phases;
  private final int budget;

  /** The parts of phase {@code i} are the routines from the {@code i}th index to the next. */
  private final List<Integer> firstPart = new ArrayList<>();

  /** {@code budget} is the most {@link Weight} that a routine may have. */
  Cutter(Names names, List<List<Step>> phases, int budget) {
    this.budget = budget;
    this.names = names;
    this.routines = new ArrayList<>(phases);
    this.phases = phases.size();
  }

  /** The phases, followed by their parts. */
  List<List<Step>> cut() {
    for (int phase = 0; phase < phases; phase++) {
      firstPart.add(routines.size());
      routines.set(phase, fit(routines.get(phase)));
    }
    firstPart.add(routines.size());
    return routines;
  }

  /** A phase and its parts, after {@link #cut}. */
  List<List<Step>> family(int phase) {
    List<List<Step>> family =
        new ArrayList<>(routines.subList(firstPart.get(phase), firstPart.get(phase + 1)));
    family.add(routines.get(phase));
    return family;
  }

  private List<Step> fit(List<Step> steps) {
    List<Step> fitted = new ArrayList<>();
    for (Step step : steps) {
      fitted.add(Weight.of(step) > budget ? open(step) : step);
    }
    int weight = Weight.of(fitted);
    while (weight > budget) {
      fitted = outlineRuns(fitted, weight);
      int before = weight;
      weight = Weight.of(fitted);
      if (weight >= before) {
        break; // What is left is the dispatch of jumps out of the parts.
      }
    }
    return fitted;
  }

  private Step open(Step step) {
    Step opened = step.withBodies(this::fit);
    return opened instanceof Branch && Weight.of(opened) > budget
        ? opened.withBodies(arm -> Weight.of(arm) > budget / 3 ? outline(arm) : arm)
        : opened;
  }

  /** Replaces all of {@code steps} by calls to parts of about equal weight. */
  private List<Step> outlineRuns(List<Step> steps, int weight) {
    int share = weight / Math.ceilDiv(weight, budget);
    List<Step> calls = new ArrayList<>();
    int start = 0;
    int run = 0;
    for (int i = 0; i < steps.size(); i++) {
      int next = Weight.of(steps.get(i));
      if (run > 0 && (run > share || run + next > budget)) {
        calls.addAll(outlineIfWorthwhile(steps.subList(start, i)));
        start = i;
        run = 0;
      }
      run += next;
    }
    calls.addAll(outlineIfWorthwhile(steps.subList(start, steps.size())));
    return calls;
  }

  private List<Step> outlineIfWorthwhile(List<Step> run) {
    return Weight.of(run) < budget / 20 ? run : outline(run);
  }

  private List<Step> outline(List<Step> run) {
    Set<Mark> own = new HashSet<>();
    Step.walk(
        run,
        step -> {
          if (step instanceof Region region) {
            own.add(region.mark());
          }
        });
    List<Mark> exits = new ArrayList<>();
    List<Step> part = returnFromExits(run, own, exits);
    boolean fallsThrough = Step.fallsThrough(run);
    if (fallsThrough) {
      part.add(new Step.Return(FELL_THROUGH));
    }
    Register code = names.temporary(LaneType.INT);
    List<Step> call = new ArrayList<>();
    call.add(new Assign(code, new LaneOp.Call(routines.size()), List.of()));
    routines.add(part);
    for (int i = 0; i < exits.size(); i++) {
      Step jump = new Goto(exits.get(i));
      List<Operand> test = List.of(code, Literal.ofInt(i + 1));
      boolean certain = !fallsThrough && i == exits.size() - 1;
      call.add(certain ? jump : new Branch(Comparison.EQ, test, List.of(jump), List.of()));
    }
    if (!fallsThrough && exits.isEmpty()) {
      // The part never returns, and the code after the call must not count on that it does.
      Mark stuck = names.mark();
      call.add(new Region(stuck, true, List.of(new Goto(stuck))));
    }
    return call;
  }

  private static List<Step> returnFromExits(List<Step> steps, Set<Mark> own, List<Mark> exits) {
    List<Step> copy = new ArrayList<>();
    for (Step step : steps) {
      if (step instanceof Goto(Mark target) && !own.contains(target)) {
        if (!exits.contains(target)) {
          exits.add(target);
        }
        copy.add(new Step.Return(exits.indexOf(target) + 1));
      } else {
        copy.add(step.withBodies(body -> returnFromExits(body, own, exits)));
      }
    }
    return copy;
  }
}
