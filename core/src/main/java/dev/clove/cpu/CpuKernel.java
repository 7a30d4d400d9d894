package dev.clove.cpu;

import dev.clove.cpu.Grid.Triple;
import dev.clove.cpu.Planner.Choice;
import dev.clove.cpu.jvm.Machine;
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

  private static final Triple ONES = new Triple(1, 1, 1);

  private final PreparedKernel kernel;
  private final Machine machine;
  private final String whyScalar;
  private final Workers workers;
  private final ObjectTable objects;
  private final ImageInputs images;
  private final Map<Situation, Choice> choices = new ConcurrentHashMap<>();
  private final Map<Specialisation, Variant> variants = new ConcurrentHashMap<>();

  CpuKernel(PreparedKernel kernel, Machine machine, String whyScalar, Workers workers) {
    this.kernel = kernel;
    this.machine = machine;
    this.whyScalar = whyScalar;
    this.workers = workers;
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
      Variant variant = variant(grid, objects.areSmall(arguments), images.of(binding.inputs()));
      new Launch(variant, binding, grid, printer).run(workers);
    }
  }

  /** Generates and loads the code for a large launch, and tells how it runs. */
  public Plan explain() {
    return explain(LocalSizes.typicalGrid(kernel));
  }

  /** Generates and loads the code for a launch, and tells how it runs. */
  public Plan explain(Grid grid) {
    return variant(grid, true, images.typical())
        .plan(isSingle(grid) ? "a single work-item has no neighbours" : whyScalar);
  }

  private static boolean isSingle(Grid grid) {
    return grid.global().product() == 1;
  }

  private Variant variant(Grid grid, boolean small, Map<Integer, Integer> fixed) {
    Triple global = grid.global();
    boolean narrow = true;
    boolean offsets = false;
    for (int d = 0; d < grid.dimensions(); d++) {
      long offset = grid.offset().get(d);
      narrow &= offset >= 0 && global.get(d) <= Assumptions.NARROW_LIMIT - offset;
      offsets |= offset != 0;
    }
    Triple local = kernel.seesGroups() ? LocalSizes.of(kernel, grid) : ONES;
    Assumptions assumptions = new Assumptions(local, offsets, narrow, small, fixed);
    Choice choice =
        machine.registerBits() == 0 || isSingle(grid)
            ? new Choice(Batch.SCALAR, 0)
            : choices.computeIfAbsent(
                new Situation(assumptions, Planner.extents(kernel, global)),
                situation -> new Planner(kernel, assumptions, situation.extents()).choose(machine));
    boolean ragged =
        !kernel.cooperates() && global.get(choice.dimension()) % choice.batch().lanes() != 0;
    return variants.computeIfAbsent(
        new Specialisation(assumptions, choice.batch(), choice.dimension(), ragged),
        target -> new Variant(kernel, objects, target, machine));
  }
}
