package dev.clove.cpu;

import dev.clove.compiler.DeepStack;
import dev.clove.cpu.Grid.Triple;
import dev.clove.cpu.Planner.Outline;
import dev.clove.cpu.jvm.Alarm;
import dev.clove.cpu.jvm.AllMemory;
import dev.clove.cpu.jvm.Machine;
import dev.clove.cpu.jvm.Tier;
import dev.clove.cpu.prepare.PreparedKernel;
import dev.clove.cpu.prepare.Specialisation;
import dev.clove.cpu.prepare.Specialisation.Assumptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** A kernel, with the code generated for its launches so far. Any thread may launch it. */
public final class CpuKernel {
  /** All of a launch that the choice of lanes depends on. */
  private record Situation(Assumptions assumptions, Outline outline) {}

  /** Launches of fewer work-items get no plan for lanes, until they have taken some time. */
  private static final long SMALL_LAUNCH = 4096;

  private final PreparedKernel kernel;
  private final CpuEngine engine;
  private final ObjectTable objects;
  private final ImageInputs images;
  private final Alarm alarm = new Alarm();
  private final Variants variants;
  private final Map<Situation, List<Specialisation>> plans = new ConcurrentHashMap<>();
  private final Map<Situation, Tiers> tiers = new ConcurrentHashMap<>();

  CpuKernel(PreparedKernel kernel, CpuEngine engine) {
    this.kernel = kernel;
    this.engine = engine;
    objects = new ObjectTable(kernel);
    images = new ImageInputs(kernel);
    variants = new Variants(kernel, objects, engine, alarm);
  }

  /**
   * Runs every work-item, on the calling thread and the engine's.
   *
   * @param printer takes the text of each {@code printf}, from one thread at a time
   * @throws Fault if a work-item faults, after which the others stop early
   * @throws IllegalArgumentException if a work-group needs too much local or private memory
   * @throws java.util.concurrent.CancellationException if it was stopped early
   */
  public void run(
      List<Argument> arguments, Grid grid, Consumer<String> printer, Cancellation cancellation) {
    objects.checkLocalMemory(arguments);
    if (grid.global().product() != 0) {
      ObjectTable.Binding binding = objects.bind(arguments, grid);
      Situation situation =
          situation(
              grid,
              objects.areSmall(arguments),
              AllMemory.isPermitted() && objects.areHeld(arguments),
              kernel.traffic().areApart(binding.shared()),
              images.of(binding.inputs()));
      Launch launch =
          new Launch(
              tiers(grid, situation, cancellation), binding, grid, alarm, printer, cancellation);
      cancellation.reach(launch);
      try {
        long cold = launch.run(engine.workers);
        if (cold > 0 && Machine.hasOptimisingCompiler()) {
          engine.coldNanos.add(cold);
        }
      } finally {
        cancellation.reach(null);
      }
    }
  }

  /** Generates and loads the code for a large launch, and tells how it runs. */
  public Plan explain() {
    return explain(TypicalGrid.of(kernel));
  }

  /** Generates and loads the code for a launch, and tells how it runs. */
  public Plan explain(Grid grid) {
    Situation situation = situation(grid, true, AllMemory.isPermitted(), true, images.typical());
    List<Specialisation> proposals = plan(situation);
    Tiers known = tiers.get(situation);
    Variant settled = known != null && known.isSettled() ? known.current() : null;
    Variant variant =
        settled != null && settled.tier == Tier.OPTIMISED
            ? settled
            : variants.optimised(proposals.getFirst());
    if (variant.target.interior()) {
      variants.optimised(variant.target.general());
    }
    long items = (kernel.cooperates() ? situation.assumptions().local() : grid.global()).product();
    boolean cramped = items > 1 && planner(situation).isCramped();
    List<String> reasons = new ArrayList<>();
    if (!variant.target.batch().isScalar()) {
      reasons.add(
          kernel.cooperates()
              ? "its work-items share local memory or barriers, so lanes follow the local id"
              : "its work-items may run in any order, and this dimension costs least");
      if (variant.target.interior()) {
        reasons.add("batches at an edge run in code of their own");
      }
      if (variant != settled && proposals.getLast().batch().isScalar()) {
        reasons.add("scalar code takes over if it is timed to be faster");
      }
    } else if (!proposals.getFirst().batch().isScalar()) {
      reasons.add("it was timed against vector code, and won");
    } else if (items == 1) {
      reasons.add("a single work-item has no neighbours");
    } else if (!cramped) {
      reasons.add(engine.whyScalar);
    }
    if (cramped) {
      reasons.add("there is no room for the private arrays of all lanes");
    }
    if (known != null && known.hasBoxed()) {
      reasons.add("the JIT boxed its vectors");
    }
    return variant.plan(String.join("; ", reasons));
  }

  private Tiers tiers(Grid grid, Situation situation, Cancellation cancellation) {
    Tiers known = tiers.get(situation);
    if (known != null) {
      return known;
    }
    boolean small = grid.global().product() < SMALL_LAUNCH && tiers.isEmpty();
    if (engine.tiered && (small || !Machine.hasOptimisingCompiler())) {
      Tiers unplanned = variants.quickOnly(situation.assumptions(), cancellation);
      if (unplanned.waited() < Tiers.HOT_NANOS || !Machine.hasOptimisingCompiler()) {
        return unplanned;
      }
    }
    return cancellation.unlessRequested(
        () -> tiers.computeIfAbsent(situation, _ -> variants.tiers(plan(situation))));
  }

  private List<Specialisation> plan(Situation situation) {
    return plans.computeIfAbsent(situation, _ -> DeepStack.call(planner(situation)::propose));
  }

  private Planner planner(Situation situation) {
    return new Planner(
        kernel,
        situation.assumptions(),
        situation.outline(),
        engine.machine(),
        objects.mostItems());
  }

  private Situation situation(
      Grid grid, boolean small, boolean held, boolean apart, Map<Integer, Integer> fixed) {
    boolean narrow = true;
    boolean offsets = false;
    for (int d = 0; d < grid.dimensions(); d++) {
      long offset = grid.offset().get(d);
      narrow &= offset >= 0 && grid.global().get(d) <= Assumptions.NARROW_LIMIT - offset;
      offsets |= offset != 0;
    }
    Triple local =
        kernel.seesGroups() ? grid.localOr(kernel.signature().requiredLocalSize()) : Triple.ONES;
    return new Situation(
        new Assumptions(local, offsets, narrow, small, held, apart, fixed),
        Outline.of(kernel, grid.global()));
  }
}
