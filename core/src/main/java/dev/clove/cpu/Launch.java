package dev.clove.cpu;

import dev.clove.cpu.Grid.Triple;
import dev.clove.cpu.ObjectTable.Binding;
import dev.clove.cpu.jvm.Alarm;
import dev.clove.cpu.jvm.Tier;
import dev.clove.cpu.prepare.PreparedKernel;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Spreads one launch over threads. Its units are work-groups, or batches if the kernel has no use
 * for groups. Each thread works through a stretch of its own, then helps with the others'.
 *
 * <p>A thread takes as many units at a time as last fitted into a time slice. Between slices it
 * changes to better code, if that has become ready.
 */
final class Launch {
  static final long SMALLEST_SLICE = 1;
  private static final long SLICE_NANOS = 25_000;

  /** A slice that takes this long may have lost its compiled code. */
  private static final long SUSPECT_NANOS = 8 * SLICE_NANOS;

  /** How long threads get to stop by themselves, which keeps the compiled code. */
  private static final long GRACE_NANOS = 100_000_000;

  /** A thread first takes no more than this fraction of its work, whatever the last launch did. */
  private static final long FIRST_SHARE = 32;

  /** Samples come from this many places. It is prime, so that they fall in different columns. */
  private static final int SAMPLED_STRETCHES = 17;

  private static final int BATCHES_IN_A_SAMPLE = 8;

  /** A thread leaves its processor to the JIT for a tenth of the time that the launch has taken. */
  private static final long SHORTEST_REST_NANOS = 200_000;

  private static final long LONGEST_REST_NANOS = 4_000_000;
  private static final int PROCESSORS = Runtime.getRuntime().availableProcessors();

  private final PreparedKernel kernel;
  private final Tiers tiers;
  private final Binding binding;
  private final Alarm alarm;
  private final Consumer<String> printer;

  /** The size of the grid in work-groups if they are the units, and else in work-items. */
  private final Triple extent;

  private final long units;
  private final AtomicInteger working = new AtomicInteger();
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

  /** The units that the caller ran by itself, before any other thread was asked. */
  private long done;

  /** Whether some of the work has run in code that is to be replaced. */
  private boolean cold;

  Launch(Tiers tiers, Binding binding, Grid grid, Alarm alarm, Consumer<String> printer) {
    this.kernel = tiers.current().kernel;
    this.tiers = tiers;
    this.binding = binding;
    this.alarm = alarm;
    this.printer = printer;
    Triple global = grid.global();
    if (kernel.cooperates()) {
      Triple local = tiers.target.assumptions().local();
      extent = new Triple(global.x() / local.x(), global.y() / local.y(), global.z() / local.z());
      units = extent.product();
    } else {
      long row = global.get(tiers.target.dimension());
      extent = global;
      units = global.product() / row * Math.ceilDiv(row, tiers.target.batch().lanes());
    }
  }

  /** Runs every unit, and tells whether any ran in code that is to be replaced. */
  boolean run(Workers workers) {
    long hint = tiers.current().unitsPerSlice;
    if (hint > SMALLEST_SLICE && units < 2 * hint && !tiers.needsTraining()) {
      attempt(Hand::runWhileShort);
    }
    if (done < units && !hasFailed()) {
      int threads = (int) Math.min(workers.threads(), units - done);
      boolean samples = !tiers.isReady() && !kernel.communicates() && units - done > 2;
      Stretches stretches =
          samples
              ? Stretches.withEnds(done, units, Math.max(SAMPLED_STRETCHES, threads))
              : Stretches.equal(done, units, threads);
      AtomicInteger arrivals = new AtomicInteger();
      workers.run(
          threads,
          () -> attempt(hand -> hand.share(stretches, arrivals.getAndIncrement(), threads)));
    }
    return switch (failure.get()) {
      case null -> cold;
      case Error error -> throw error;
      case Throwable exception -> throw (RuntimeException) exception;
    };
  }

  synchronized void print(String text) {
    printer.accept(text);
  }

  boolean hasFailed() {
    return failure.get() != null;
  }

  private void attempt(Consumer<Hand> work) {
    boolean failedFirst = false;
    working.incrementAndGet();
    try {
      Hand hand = new Hand();
      work.accept(hand);
      hand.putDown();
    } catch (RuntimeException | Error e) {
      failedFirst = failure.compareAndSet(null, e);
    }
    working.decrementAndGet();
    if (failedFirst) {
      stopTheOthers();
    }
  }

  /** They stop after their slice. One that waits for the failed work-item has to be made to. */
  private void stopTheOthers() {
    if (!othersStopWithin(GRACE_NANOS)) {
      alarm.raise();
      try {
        othersStopWithin(Long.MAX_VALUE);
      } finally {
        alarm.lower();
      }
    }
  }

  private boolean othersStopWithin(long nanos) {
    long start = System.nanoTime();
    while (working.get() > 0 && System.nanoTime() - start < nanos) {
      LockSupport.parkNanos(SLICE_NANOS);
    }
    return working.get() == 0;
  }

  private static long fitting(long count, long nanos) {
    return Math.max(count * SLICE_NANOS / (nanos + 1), SMALLEST_SLICE);
  }

  /** One thread's part in the launch. */
  private final class Hand {
    private final long started = System.nanoTime();
    private long clock = started;
    private Workspace workspace = pickUp(tiers.current());

    private Workspace pickUp(Variant variant) {
      Workspace borrowed = variant.borrow();
      borrowed.begin(binding, Launch.this);
      return borrowed;
    }

    void putDown() {
      workspace.end();
      workspace.variant.giveBack(workspace);
    }

    private void use(Variant variant) {
      if (variant != workspace.variant) {
        putDown();
        workspace = pickUp(variant);
      }
    }

    /**
     * Spares a short launch the other threads. It goes in growing pieces, since the last launch's
     * speed says little where the work depends on the arguments.
     */
    void runWhileShort() {
      long fitting;
      do {
        long count = Math.min(Math.max(units / FIRST_SHARE, 2) + 4 * done, units - done);
        run(done, count);
        done += count;
        fitting = fitting(done, System.nanoTime() - started);
      } while (done < units && 2 * fitting > done);
      workspace.variant.unitsPerSlice = fitting;
      report(lap());
    }

    /** Works through the stretches, starting with that of thread number {@code own}. */
    void share(Stretches stretches, int own, int threads) {
      // The ends are left to the last, in case a sample is asked for meanwhile.
      int ends = stretches.count() > threads ? 1 : 0;
      int inner = stretches.count() - 2 * ends;
      long firstSlice = (units - done) / threads / FIRST_SHARE;
      long slice = Math.clamp(firstSlice, SMALLEST_SLICE, workspace.variant.unitsPerSlice);
      for (int i = 0; i < stretches.count(); i++) {
        int stretch =
            i < inner ? ends + (own * inner / threads + i) % inner : (i - inner) * (inner + 1);
        while (!hasFailed()) {
          if (!tiers.isReady()) {
            helpPromotion(stretches, stretch, own > 0 && own == PROCESSORS - 1);
          }
          if (workspace.variant != tiers.current()) {
            use(tiers.current());
            slice = SMALLEST_SLICE;
          }
          long count = run(stretches, stretch, slice);
          if (count == 0) {
            break;
          }
          long nanos = lap();
          report(nanos);
          slice = Math.min(fitting(count, nanos), 4 * slice);
        }
      }
      if (own == 0) {
        workspace.variant.unitsPerSlice = slice;
      }
    }

    private long lap() {
      long before = clock;
      clock = System.nanoTime();
      return clock - before;
    }

    private void report(long nanos) {
      if (workspace.variant.tier == Tier.QUICK) {
        cold = true;
        tiers.ranQuick(nanos, clock);
      } else if (nanos > SUSPECT_NANOS) {
        tiers.ranSlowly(workspace);
      }
    }

    private void helpPromotion(Stretches stretches, int stretch, boolean takesLastProcessor) {
      cold = true;
      Variant pupil = tiers.beginTraining();
      long rest = Math.min((clock - started) / 10, LONGEST_REST_NANOS);
      if (pupil != null) {
        train(pupil, stretches, stretch);
      } else if (takesLastProcessor && rest >= SHORTEST_REST_NANOS && tiers.isUnderWay()) {
        LockSupport.parkNanos(rest);
        lap();
      }
    }

    /**
     * Runs samples from all over the range, ends first, since compiled code is thrown away when it
     * first takes a branch that they did not. Work-items that may wait for others keep their order.
     */
    private void train(Variant pupil, Stretches stretches, int own) {
      try {
        use(pupil);
        int batches = pupil.target.batches(kernel);
        int count = stretches.count();
        int stretch = kernel.communicates() ? own : count - 1;
        for (int empty = 0; empty < count && !tiers.isTrained() && !hasFailed(); ) {
          long ran = run(stretches, stretch, Math.ceilDiv(BATCHES_IN_A_SAMPLE, batches));
          if (ran > 0) {
            tiers.trained(ran * batches, lap());
          }
          empty = ran > 0 ? 0 : empty + 1;
          stretch = kernel.communicates() ? own : (stretch + 1) % count;
        }
      } finally {
        tiers.endTraining(workspace.variant == pupil ? workspace : null);
      }
    }

    /** Runs up to {@code most} units of a stretch, and returns how many were left to run. */
    private long run(Stretches stretches, int stretch, long most) {
      long first = stretches.take(stretch, most);
      long count = Math.clamp(stretches.end(stretch) - first, 0, most);
      if (count > 0) {
        run(first, count);
      }
      return count;
    }

    private void run(long first, long count) {
      if (kernel.cooperates()) {
        workspace.runGroups(first, first + count, extent);
      } else {
        workspace.runBatches(first, first + count, extent, tiers.target.batch().lanes());
      }
    }
  }
}
