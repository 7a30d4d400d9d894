package dev.clove.cpu;

import dev.clove.cpu.Grid.Triple;
import dev.clove.cpu.Planner.Choice;
import dev.clove.cpu.jvm.Alarm;
import dev.clove.cpu.jvm.Machine;
import dev.clove.cpu.jvm.Tier;
import dev.clove.cpu.lane.Batch;
import dev.clove.cpu.prepare.PreparedKernel;
import dev.clove.cpu.prepare.Specialisation;
import dev.clove.cpu.prepare.Specialisation.Assumptions;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** A kernel, with the code generated for its launches so far. Any thread may launch it. */
public final class CpuKernel {
  /** All of a launch that the choice of lanes depends on. */
  private record Situation(Assumptions assumptions, Triple extents) {}

  /** What quick code depends on. */
  private record Walk(Assumptions assumptions, int dimension) {}

  private static final Triple ONES = new Triple(1, 1, 1);

  /** Launches of fewer work-items get no plan for lanes, until they have taken some time. */
  private static final long SMALL_LAUNCH = 4096;

  private final PreparedKernel kernel;
  private final CpuEngine engine;
  private final ObjectTable objects;
  private final ImageInputs images;
  private final Alarm alarm = new Alarm();
  private final Map<Situation, Choice> choices = new ConcurrentHashMap<>();
  private final Map<Walk, Tiers> quick = new ConcurrentHashMap<>();
  private final Map<Specialisation, Variant> optimised = new ConcurrentHashMap<>();
  private final Map<Specialisation, Tiers> tiers = new ConcurrentHashMap<>();

  CpuKernel(PreparedKernel kernel, CpuEngine engine) {
    this.kernel = kernel;
    this.engine = engine;
    objects = new ObjectTable(kernel);
    images = new ImageInputs(kernel);
  }

  /**
   * Runs every work-item, on the calling thread and the engine's.
   *
   * @param printer takes the text of each {@code printf}, from one thread at a time
   * @throws Fault if a work-item faults, after which the others stop early
   * @throws IllegalArgumentException if a work-group needs too much local or private memory
   */
  public void run(List<Argument> arguments, Grid grid, Consumer<String> printer) {
    objects.checkLocalMemory(arguments);
    if (grid.global().product() != 0) {
      ObjectTable.Binding binding = objects.bind(arguments, grid);
      Assumptions assumptions =
          assumptions(grid, objects.areSmall(arguments), images.of(binding.inputs()));
      Launch launch = new Launch(tiers(grid, assumptions), binding, grid, alarm, printer);
      if (launch.run(engine.workers) && Machine.hasOptimisingCompiler()) {
        engine.coldLaunches.increment();
      }
    }
  }

  /** Generates and loads the code for a large launch, and tells how it runs. */
  public Plan explain() {
    return explain(LocalSizes.typicalGrid(kernel));
  }

  /** Generates and loads the code for a launch, and tells how it runs. */
  public Plan explain(Grid grid) {
    Specialisation target = target(grid, assumptions(grid, true, images.typical()));
    return optimised(target)
        .plan(isSingle(grid) ? "a single work-item has no neighbours" : engine.whyScalar);
  }

  private static boolean isSingle(Grid grid) {
    return grid.global().product() == 1;
  }

  private Tiers tiers(Grid grid, Assumptions assumptions) {
    if (!engine.tiered) {
      return tiers.computeIfAbsent(
          target(grid, assumptions), target -> Tiers.only(optimised(target), engine.promoter));
    }
    if (!Machine.hasOptimisingCompiler()) {
      return quick(assumptions, 0);
    }
    if (grid.global().product() < SMALL_LAUNCH && tiers.isEmpty()) {
      Tiers unplanned = quick(assumptions, 0);
      if (unplanned.quickNanos() < Tiers.HOT_NANOS) {
        return unplanned;
      }
    }
    return tiers.computeIfAbsent(
        target(grid, assumptions),
        target -> {
          objects.checkPrivateMemory(target.items(kernel));
          Variant first = quick(assumptions, target.dimension()).current();
          return Tiers.of(target, first, () -> optimised(target), engine.promoter);
        });
  }

  private Tiers quick(Assumptions assumptions, int dimension) {
    return quick.computeIfAbsent(
        new Walk(assumptions, dimension),
        _ -> {
          Specialisation target = new Specialisation(assumptions, Batch.SCALAR, dimension, false);
          return Tiers.only(
              new Variant(kernel, objects, target, Machine.SCALAR, Tier.QUICK, alarm),
              engine.promoter);
        });
  }

  private Variant optimised(Specialisation target) {
    return optimised.computeIfAbsent(
        target, _ -> new Variant(kernel, objects, target, engine.machine(), Tier.OPTIMISED, alarm));
  }

  private Assumptions assumptions(Grid grid, boolean small, Map<Integer, Integer> fixed) {
    boolean narrow = true;
    boolean offsets = false;
    for (int d = 0; d < grid.dimensions(); d++) {
      long offset = grid.offset().get(d);
      narrow &= offset >= 0 && grid.global().get(d) <= Assumptions.NARROW_LIMIT - offset;
      offsets |= offset != 0;
    }
    Triple local = kernel.seesGroups() ? LocalSizes.of(kernel, grid) : ONES;
    return new Assumptions(local, offsets, narrow, small, fixed);
  }

  private Specialisation target(Grid grid, Assumptions assumptions) {
    Triple global = grid.global();
    Machine machine = engine.machine();
    Choice choice =
        machine.registerBits() == 0 || isSingle(grid)
            ? new Choice(Batch.SCALAR, 0)
            : choices.computeIfAbsent(
                new Situation(assumptions, Planner.extents(kernel, global)),
                situation -> new Planner(kernel, assumptions, situation.extents()).choose(machine));
    boolean ragged =
        !kernel.cooperates() && global.get(choice.dimension()) % choice.batch().lanes() != 0;
    return new Specialisation(assumptions, choice.batch(), choice.dimension(), ragged);
  }
}
