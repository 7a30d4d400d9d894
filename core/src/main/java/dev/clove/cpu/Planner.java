package dev.clove.cpu;

import dev.clove.cpu.Grid.Triple;
import dev.clove.cpu.classify.Classified;
import dev.clove.cpu.classify.Workload;
import dev.clove.cpu.jvm.Machine;
import dev.clove.cpu.lane.Batch;
import dev.clove.cpu.prepare.PreparedKernel;
import dev.clove.cpu.prepare.Specialisation;
import dev.clove.cpu.prepare.Specialisation.Assumptions;
import dev.clove.cpu.widen.Widener;
import java.util.ArrayList;
import java.util.List;

/**
 * Proposes which work-items share a batch, by classifying the kernel for each candidate. Where the
 * estimates cannot tell, it proposes several ways, and launches find out which is fastest.
 */
final class Planner {
  /**
   * As much of a global size as matters here.
   *
   * @param extents each as a power of two, up to a limit
   * @param divisors the greatest power of two that divides each, up to that limit
   */
  record Outline(Triple extents, Triple divisors) {
    static Outline of(PreparedKernel kernel, Triple global) {
      return kernel.cooperates()
          ? new Outline(Triple.ONES, Triple.ONES)
          : new Outline(
              global.map(extent -> Long.highestOneBit(2 * Math.min(extent, MOST_LANES) - 1)),
              global.map(extent -> Long.lowestOneBit(extent | MOST_LANES)));
    }
  }

  /** {@code cost} is for one work-item. */
  private record Estimate(
      Specialisation target, Workload workload, double cost, boolean fillsLanes) {
    boolean isIdeal() {
      return fillsLanes && !workload.gathers();
    }
  }

  private static final int MOST_LANES = 64;
  private static final int MOST_INTERLEAVED = 4;

  /** Interleaving pays while the values in loops fill no more registers than this. */
  private static final int INTERLEAVED_REGISTERS = 24;

  /** Past this many operations, the processor no longer overlaps a batch with the next. */
  private static final int LONG_CHAIN = 32;

  /** Longer code takes too long to compile twice. */
  private static final int LONGEST_DOUBLED = 1000;

  /** A later candidate must be this much better, since the estimates are rough. */
  private static final double MARGIN = 0.9;

  /** Scalar code gets a trial unless it is estimated to cost this many times more. */
  private static final double HOPELESS = 5;

  private final PreparedKernel kernel;
  private final Assumptions assumptions;
  private final Outline outline;
  private final Machine machine;

  /** The work-items under way whose private arrays there is room for. */
  private final long mostItems;

  Planner(
      PreparedKernel kernel,
      Assumptions assumptions,
      Outline outline,
      Machine machine,
      long mostItems) {
    this.kernel = kernel;
    this.assumptions = assumptions;
    this.outline = outline;
    this.machine = machine;
    this.mostItems = mostItems;
  }

  /** Whether private arrays leave no room for all the lanes of the machine's registers. */
  boolean isCramped() {
    return machine.registerBits() > 0 && !fits(machine.registerBits(), 1);
  }

  /** The ways worth trying, all along one dimension, the likeliest first. */
  List<Specialisation> propose() {
    long items = (kernel.cooperates() ? assumptions.local() : outline.extents()).product();
    int widest = machine.registerBits();
    while (widest >= Machine.NARROWEST && !fits(widest, 1)) {
      widest /= 2;
    }
    if (widest < Machine.NARROWEST || items == 1) {
      return List.of(Specialisation.scalar(assumptions, 0));
    }
    Estimate single = singleRegister(widest);
    Specialisation scalar = Specialisation.scalar(assumptions, single.target().dimension());
    if (!compiles(single.target())) {
      return List.of(scalar);
    }
    Estimate best = interleave(single);
    List<Specialisation> proposals = new ArrayList<>(List.of(best.target()));
    if (best.target().interior()) {
      proposals.add(best.target().general());
    }
    Batch batch = best.target().batch();
    int registers = batch.lanes() * Integer.SIZE / batch.registerBits();
    long work = best.workload().registers();
    if (best.isIdeal() && registers == 1 && work >= LONG_CHAIN && work <= LONGEST_DOUBLED) {
      Estimate doubled = estimate(batch.registerBits(), 2, best.target().dimension());
      if (doubled.isIdeal() && doubled.cost() <= best.cost() && fits(batch.registerBits(), 2)) {
        proposals.add(doubled.target());
      }
    }
    int half = batch.registerBits() / 2;
    if (best.workload().gathersInLoops() && half > Machine.NARROWEST && work <= LONGEST_DOUBLED) {
      // Each lane may walk a row of its own, and a core prefetches only so many streams.
      proposals.add(estimate(half, 1, best.target().dimension()).target());
    }
    boolean doubtful = !best.isIdeal() || best.workload().diverges();
    if (doubtful && estimate(scalar).cost() < HOPELESS * best.cost()) {
      proposals.add(scalar);
    }
    return List.copyOf(proposals);
  }

  /** Narrower registers are taken only if they do without gathers. */
  private Estimate singleRegister(int widestBits) {
    Estimate best = estimate(widestBits, 1, 0);
    for (int bits = widestBits; bits >= Machine.NARROWEST; bits /= 2) {
      boolean widest = bits == widestBits;
      for (int d = widest ? 1 : 0; d < 3 && !best.isIdeal(); d++) {
        if (d == 0 || outline.extents().get(d) > 1) {
          Estimate other = estimate(bits, 1, d);
          best =
              widest || (other.isIdeal() && compiles(other.target())) ? better(best, other) : best;
        }
      }
    }
    return best;
  }

  /** Whether the JIT would keep the vectors in registers. If not, scalar code is far faster. */
  private boolean compiles(Specialisation target) {
    return target.batch().registerBits() > Machine.NARROWEST
        || machine.twoLaneMasks()
        || !Widener.widen(kernel, target.general(), machine.maskedStores()).draft().usesLongMasks();
  }

  /**
   * A short loop waits for its own last result, unless independent registers fill the time. And
   * each batch pays once for each barrier, so fewer and wider batches pay less.
   */
  private Estimate interleave(Estimate single) {
    Estimate best = single;
    Workload workload = single.workload();
    int bits = single.target().batch().registerBits();
    boolean pays = single.isIdeal() && (workload.registersInLoops() > 0 || kernel.cooperates());
    for (int factor = 2; pays && factor <= MOST_INTERLEAVED; factor *= 2) {
      if (factor * workload.registersInLoops() > INTERLEAVED_REGISTERS
          || factor * workload.registers() > 6L * INTERLEAVED_REGISTERS
          || !fits(bits, factor)) {
        break;
      }
      Estimate wider = estimate(bits, factor, single.target().dimension());
      if (!wider.isIdeal() || wider.cost() > best.cost()) {
        break;
      }
      best = wider;
    }
    return best;
  }

  private static Estimate better(Estimate first, Estimate second) {
    return second.cost() < MARGIN * first.cost() ? second : first;
  }

  private boolean fits(int registerBits, int registers) {
    Batch batch = batch(registerBits, registers);
    return new Specialisation(assumptions, batch, 0, false, false).items(kernel) <= mostItems;
  }

  private static Batch batch(int registerBits, int registers) {
    return new Batch(registers * registerBits / Integer.SIZE, registerBits);
  }

  private Estimate estimate(int registerBits, int registers, int dimension) {
    Batch batch = batch(registerBits, registers);
    boolean ragged = !kernel.cooperates() && outline.divisors().get(dimension) < batch.lanes();
    // A short row is all edges.
    boolean interior =
        assumptions.narrow()
            && (kernel.cooperates()
                || outline.extents().get(dimension) >= Math.min(MOST_LANES, 4 * batch.lanes()));
    return estimate(new Specialisation(assumptions, batch, dimension, ragged, interior));
  }

  private Estimate estimate(Specialisation target) {
    Batch batch = target.batch();
    Classified classified = Classified.of(kernel, target);
    Workload workload = classified.workload();
    double occupied =
        kernel.cooperates()
            ? (double) assumptions.local().product() / target.batches(kernel)
            : Math.min(outline.extents().get(target.dimension()), batch.lanes());
    return new Estimate(
        classified.shapes().guesses() ? target : target.general(),
        workload,
        workload.cost() / occupied,
        2 * occupied > batch.lanes());
  }
}
