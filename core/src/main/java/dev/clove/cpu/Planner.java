package dev.clove.cpu;

import dev.clove.compiler.ir.Function;
import dev.clove.cpu.Grid.Triple;
import dev.clove.cpu.classify.Shapes;
import dev.clove.cpu.classify.Workload;
import dev.clove.cpu.jvm.Machine;
import dev.clove.cpu.lane.Batch;
import dev.clove.cpu.prepare.PreparedKernel;
import dev.clove.cpu.prepare.Specialisation;
import dev.clove.cpu.prepare.Specialisation.Assumptions;
import dev.clove.cpu.prepare.Specialiser;
import dev.clove.cpu.widen.Widener;

/** Chooses which work-items share a batch, by classifying the kernel for each candidate. */
final class Planner {
  /** A batch, and the dimension along its lanes. */
  record Choice(Batch batch, int dimension) {}

  /** {@code cost} is for one work-item. */
  private record Estimate(Choice choice, Workload workload, double cost, boolean fillsLanes) {
    boolean isIdeal() {
      return fillsLanes && !workload.gathers();
    }
  }

  private static final int MOST_LANES = 64;
  private static final int MOST_INTERLEAVED = 4;

  /** Interleaving pays while the values in loops fill no more registers than this. */
  private static final int INTERLEAVED_REGISTERS = 24;

  /** A later candidate must be this much better, since the estimates are rough. */
  private static final double MARGIN = 0.9;

  private final PreparedKernel kernel;
  private final Assumptions assumptions;
  private final Triple extents;

  Planner(PreparedKernel kernel, Assumptions assumptions, Triple extents) {
    this.kernel = kernel;
    this.assumptions = assumptions;
    this.extents = extents;
  }

  /** As much of a global size as matters here: each extent as a power of two, up to a limit. */
  static Triple extents(PreparedKernel kernel, Triple global) {
    return kernel.cooperates()
        ? new Triple(1, 1, 1)
        : new Triple(coarse(global.x()), coarse(global.y()), coarse(global.z()));
  }

  private static long coarse(long extent) {
    return Long.highestOneBit(2 * Math.min(extent, MOST_LANES) - 1);
  }

  Choice choose(Machine machine) {
    Estimate best = estimate(machine.registerBits(), 1, 0);
    for (int d = 1; d < 3 && !best.isIdeal(); d++) {
      if (extents.get(d) > 1) {
        best = better(best, estimate(machine.registerBits(), 1, d));
      }
    }
    int dimension = best.choice().dimension();
    for (int bits = machine.registerBits() / 2;
        bits >= Machine.NARROWEST && !best.isIdeal();
        bits /= 2) {
      Estimate narrower = estimate(bits, 1, dimension);
      best =
          narrower.isIdeal() && compiles(narrower.choice(), machine)
              ? better(best, narrower)
              : best;
    }
    return compiles(best.choice(), machine) ? interleave(best) : new Choice(Batch.SCALAR, 0);
  }

  /** Whether the JIT would keep the vectors in registers. If not, scalar code is far faster. */
  private boolean compiles(Choice choice, Machine machine) {
    Specialisation target =
        new Specialisation(assumptions, choice.batch(), choice.dimension(), true);
    return choice.batch().registerBits() > Machine.NARROWEST
        || machine.twoLaneMasks()
        || !Widener.widen(kernel, target, machine.maskedStores()).draft().usesLongMasks();
  }

  /**
   * A short loop waits for its own last result, unless independent registers fill the time. And
   * each batch pays once for each barrier, so fewer and wider batches pay less.
   */
  private Choice interleave(Estimate single) {
    Estimate best = single;
    Workload workload = single.workload();
    int bits = single.choice().batch().registerBits();
    boolean pays = single.isIdeal() && (workload.registersInLoops() > 0 || kernel.cooperates());
    for (int factor = 2; pays && factor <= MOST_INTERLEAVED; factor *= 2) {
      if (factor * workload.registersInLoops() > INTERLEAVED_REGISTERS
          || factor * workload.registers() > 6L * INTERLEAVED_REGISTERS) {
        break;
      }
      Estimate wider = estimate(bits, factor, single.choice().dimension());
      if (!wider.isIdeal() || wider.cost() > best.cost()) {
        break;
      }
      best = wider;
    }
    return best.choice();
  }

  private static Estimate better(Estimate first, Estimate second) {
    return second.cost() < MARGIN * first.cost() ? second : first;
  }

  private Estimate estimate(int registerBits, int registers, int dimension) {
    Batch batch = new Batch(registers * registerBits / Integer.SIZE, registerBits);
    Specialisation target = new Specialisation(assumptions, batch, dimension, false);
    Function body = Specialiser.specialise(kernel, target);
    Workload workload = new Workload(body, new Shapes(body, batch.lanes()), batch);
    double occupied =
        kernel.cooperates()
            ? (double) assumptions.local().product() / target.batches(kernel)
            : Math.min(extents.get(dimension), batch.lanes());
    return new Estimate(
        new Choice(batch, dimension),
        workload,
        workload.cost() / occupied,
        2 * occupied > batch.lanes());
  }
}
