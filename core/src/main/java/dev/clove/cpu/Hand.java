package dev.clove.cpu;

import dev.clove.cpu.jvm.Tier;
import java.util.concurrent.locks.LockSupport;

/**
 * One thread's part in a launch. It works through a stretch of its own, then helps with the
 * others', taking as many units at a time as last fitted into a time slice. Between slices it does
 * what the kernel's {@link Tiers} ask, and changes to better code if that has become ready.
 */
final class Hand {
  static final long SLICE_NANOS = 25_000;

  /** A slice that takes this long may have lost its compiled code. */
  private static final long SUSPECT_NANOS = 8 * SLICE_NANOS;

  /** A thread first takes no more than this fraction of its work, whatever the last launch did. */
  private static final long FIRST_SHARE = 32;

  /** A thread leaves its processor to the JIT for a tenth of the time that the launch has taken. */
  private static final long SHORTEST_REST_NANOS = 200_000;

  private static final long LONGEST_REST_NANOS = 4_000_000;
  private static final int PROCESSORS = Runtime.getRuntime().availableProcessors();

  private final Launch launch;
  private final Tiers tiers;
  private final Edges edges;
  private final long started = System.nanoTime();
  private long clock = started;
  private Workspace workspace;
  private boolean cold;

  Hand(Launch launch) {
    this.launch = launch;
    tiers = launch.tiers;
    edges = new Edges(launch);
    workspace = tiers.current().borrow(launch);
  }

  /**
   * Puts its tools away. If any work ran in code that may be replaced, it gives its whole time, and
   * else 0.
   */
  long finish() {
    workspace.giveBack();
    long elapsed = clock - started;
    return edges.finish(elapsed, clock) || cold ? Math.max(elapsed, 1) : 0;
  }

  /**
   * Spares a short launch the other threads, and returns how many units it ran. It goes in growing
   * pieces, since the last launch's speed says little where the work depends on the arguments.
   */
  long runWhileShort() {
    long units = launch.units;
    long done = 0;
    long fitting;
    do {
      long count = Math.min(Math.max(units / FIRST_SHARE, 2) + 4 * done, units - done);
      workspace.run(done, done + count, edges);
      done += count;
      clock = System.nanoTime();
      fitting = fitting(done, clock - started);
    } while (done < units && 2 * fitting > done && !launch.hasFailed());
    workspace.variant.unitsPerSlice = fitting;
    report(clock - started);
    return done;
  }

  /** Works through the stretches, starting with that of thread number {@code own}. */
  void share(Stretches stretches, int own, int threads) {
    long slice =
        Math.clamp(launch.units / threads / FIRST_SHARE, 1, workspace.variant.unitsPerSlice);
    for (int turn = 0; turn < stretches.count(); turn++) {
      int stretch = stretches.visited(turn, own, threads);
      while (!launch.hasFailed()) {
        Variant before = workspace.variant;
        if (!tiers.isSettled()) {
          serveTiers(stretches, stretch, slice, own > 0 && own == PROCESSORS - 1);
        }
        use(tiers.current());
        slice = workspace.variant == before ? slice : 1;
        Boxing boxing = tiers.boxing();
        long allocated = boxing == null ? 0 : Boxing.allocated();
        long trained = edges.trained();
        long count = run(stretches, stretch, slice);
        if (count == 0) {
          break;
        }
        if (boxing != null
            && trained == edges.trained()
            && boxing.add(Boxing.allocated() - allocated)) {
          tiers.boxed();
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

  private static long fitting(long count, long nanos) {
    return Math.max(count * SLICE_NANOS / (nanos + 1), 1);
  }

  private void use(Variant variant) {
    if (variant != workspace.variant) {
      workspace.giveBack();
      workspace = variant.borrow(launch);
    }
  }

  /** Runs up to {@code most} units of a stretch, and returns how many were left to run. */
  private long run(Stretches stretches, int stretch, long most) {
    long first = stretches.take(stretch, most);
    long count = Math.clamp(stretches.end(stretch) - first, 0, most);
    if (count > 0) {
      workspace.run(first, first + count, edges);
    }
    return count;
  }

  private long lap() {
    long before = clock;
    clock = System.nanoTime();
    return clock - before;
  }

  private void report(long nanos) {
    if (tiers.mayReplace(workspace.variant)) {
      cold = true;
      tiers.ran(nanos, clock);
    }
    if (nanos > SUSPECT_NANOS) {
      tiers.ranSlowly(workspace);
      edges.ranSlowly();
    }
    if (clock - started > Tiers.HOT_NANOS) {
      edges.report(clock - started, clock);
    }
  }

  private void serveTiers(
      Stretches stretches, int stretch, long slice, boolean takesLastProcessor) {
    long rest = Math.min((clock - started) / 10, LONGEST_REST_NANOS);
    Training training = tiers.beginTraining();
    Trial trial = tiers.trial();
    if (training != null) {
      try {
        train(training, stretches, stretch);
      } finally {
        tiers.endTraining(training);
      }
    } else if (trial != null) {
      race(trial, stretches, stretch, slice);
    } else if (takesLastProcessor
        && rest >= SHORTEST_REST_NANOS
        && tiers.isUnderWay()
        && workspace.variant.tier == Tier.QUICK) {
      LockSupport.parkNanos(rest);
      lap();
    }
  }

  /**
   * Runs samples from all over the range, ends first, since compiled code is thrown away when it
   * first takes a branch that they did not. Work-items that may wait for others keep their order.
   */
  private void train(Training training, Stretches stretches, int own) {
    cold = true;
    use(training.pupil.variant);
    int batches = workspace.batchesInAUnit();
    boolean inOrder = launch.kernel.communicates();
    int count = stretches.count();
    int stretch = inOrder ? own : count - 1;
    for (int empty = 0; empty < count && !training.isEnough() && !launch.hasFailed(); ) {
      long declined = edges.declined();
      long ran = run(stretches, stretch, Math.ceilDiv(training.sampleBatches(), batches));
      if (ran > 0) {
        training.add(ran * batches, edges.declined() - declined, lap());
      }
      empty = ran > 0 ? 0 : empty + 1;
      stretch = inOrder ? own : (stretch + 1) % count;
    }
    training.pupil.observe(workspace);
  }

  private void race(Trial trial, Stretches stretches, int stretch, long slice) {
    cold = true;
    // A small launch has room for two slices only if they are shorter than its stretches.
    long length = Math.clamp(stretches.length(stretch) / 2, 1, slice);
    Variant[] rivals = {tiers.current(), trial.challenger.variant};
    long[] nanos = new long[rivals.length];
    boolean fair = true;
    int leader = trial.challengerLeads() ? 1 : 0;
    for (int rival : new int[] {leader, 1 - leader}) {
      use(rivals[rival]);
      lap();
      fair &= run(stretches, stretch, length) == length;
      nanos[rival] = lap();
      report(nanos[rival]);
    }
    if (fair) {
      trial.vote(nanos[0], nanos[1]);
    } else if (stretch == 0) {
      trial.forfeit();
    }
    if (trial.isOver()) {
      tiers.conclude(trial);
    }
  }
}
