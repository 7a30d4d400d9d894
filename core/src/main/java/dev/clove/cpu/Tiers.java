package dev.clove.cpu;

import dev.clove.cpu.jvm.Probes;
import dev.clove.cpu.prepare.Specialisation;
import java.util.BitSet;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The code for one kind of launch, on its way from quick to optimised. Launches run the quick code
 * until C2 has compiled the optimised code, and go back to it whenever HotSpot discards that.
 */
final class Tiers {
  /** Each stage leads to the next. From the last, it is back to training. */
  private enum Stage {
    /** The quick code has not yet run long enough to be worth replacing. */
    COLD,
    /** The {@link Promoter} is to generate the optimised code. */
    HOT,
    /** A launch is to run a sample of its work in the optimised code, for C2's profile. */
    UNTRAINED,
    TRAINING,
    /** The {@link Promoter} is to see it through C2. */
    COMPILING,
    READY
  }

  /** The optimised code, and the means to watch it. */
  private record Promoted(Variant variant, Probes probes) {}

  /** Quick code that has run this long is worth replacing. */
  static final long HOT_NANOS = 10_000_000;

  /** C2 believes the profile of a branch that has run 40 times. */
  private static final int FEWEST_BATCHES = 64;

  private static final int ENOUGH_BATCHES = 512;
  private static final int ENOUGH_SAMPLES = 20;
  private static final long ENOUGH_NANOS = 30_000_000;

  /** The batches of the optimised code, which are also the units of work in the quick code. */
  final Specialisation target;

  private final Variant quick;
  private final @Nullable Supplier<Variant> generator;
  private final Promoter promoter;
  private final AtomicReference<Stage> stage;
  private final AtomicLong quickNanos = new AtomicLong();
  private volatile Variant current;
  private volatile @Nullable Promoted promoted;
  private volatile long lastUsed = System.nanoTime();

  /** The routines that have been seen to run. The others are left to HotSpot. */
  private volatile BitSet routines = new BitSet();

  // Only the thread that moved the stage to TRAINING uses these.
  private long trainedBatches;
  private long trainedSamples;
  private long trainedNanos;

  private Tiers(
      Specialisation target, Variant first, @Nullable Supplier<Variant> then, Promoter promoter) {
    this.target = target;
    this.quick = first;
    this.generator = then;
    this.promoter = promoter;
    current = first;
    stage = new AtomicReference<>(then == null ? Stage.READY : Stage.COLD);
  }

  /** Code that is never replaced. */
  static Tiers only(Variant variant, Promoter promoter) {
    return new Tiers(variant.target, variant, null, promoter);
  }

  static Tiers of(
      Specialisation target, Variant quick, Supplier<Variant> optimised, Promoter promoter) {
    return new Tiers(target, quick, optimised, promoter);
  }

  /** The code to run now. */
  Variant current() {
    return current;
  }

  boolean isReady() {
    return stage.get() == Stage.READY;
  }

  /** Whether other threads are at work on the optimised code. */
  boolean isUnderWay() {
    Stage now = stage.get();
    return now == Stage.HOT || now == Stage.COMPILING;
  }

  long quickNanos() {
    return quickNanos.get();
  }

  long lastUsed() {
    return lastUsed;
  }

  /** Notes time spent in the quick code, up to {@code now}. */
  void ranQuick(long nanos, long now) {
    lastUsed = now;
    if (quickNanos.addAndGet(nanos) >= HOT_NANOS) {
      stage.compareAndSet(Stage.COLD, Stage.HOT);
    }
    if (isUnderWay()) {
      promoter.enlist(this);
    }
  }

  /** Goes back to the quick code if the optimised code was slow because it is interpreted. */
  void ranSlowly(Workspace workspace) {
    Promoted code = promoted;
    if (code == null) {
      return;
    }
    for (int routine = 0; routine < code.variant().routines; routine++) {
      if (routines.get(routine) || workspace.hasRun(routine)) {
        if (!code.probes().isCompiled(routine)) {
          if (stage.compareAndSet(Stage.READY, Stage.TRAINING)) {
            current = quick;
            endTraining(workspace);
          }
          return;
        }
      }
    }
  }

  boolean needsTraining() {
    return stage.get() == Stage.UNTRAINED;
  }

  /** The code to train, or null if that is not for this thread. {@link #endTraining} follows. */
  @Nullable Variant beginTraining() {
    return needsTraining() && stage.compareAndSet(Stage.UNTRAINED, Stage.TRAINING)
        ? Objects.requireNonNull(promoted).variant()
        : null;
  }

  void trained(long batches, long nanos) {
    trainedBatches += batches;
    trainedSamples++;
    trainedNanos += nanos;
  }

  boolean isTrained() {
    return trainedNanos >= ENOUGH_NANOS
        ? trainedBatches >= FEWEST_BATCHES
        : trainedBatches >= ENOUGH_BATCHES && trainedSamples >= ENOUGH_SAMPLES;
  }

  void endTraining(@Nullable Workspace workspace) {
    BitSet seen = (BitSet) routines.clone();
    for (int routine = 0; workspace != null && routine < workspace.variant.routines; routine++) {
      seen.set(routine, seen.get(routine) || workspace.hasRun(routine));
    }
    routines = seen;
    if (isTrained()) {
      trainedBatches = trainedSamples = trainedNanos = 0;
      stage.set(Stage.COMPILING);
      promoter.enlist(this);
    } else {
      stage.set(Stage.UNTRAINED);
    }
  }

  /** Does the {@link Promoter}'s next step. */
  void advance() {
    if (stage.get() == Stage.HOT) {
      Variant variant = Objects.requireNonNull(generator).get();
      promoted = new Promoted(variant, new Probes(variant.entry, variant.routines));
      stage.set(Stage.UNTRAINED);
    } else if (stage.get() == Stage.COMPILING) {
      Promoted code = Objects.requireNonNull(promoted);
      int[] waiting = routines.stream().filter(r -> !code.probes().isCompiled(r)).toArray();
      for (int i = 0; i < Math.min(waiting.length, Promoter.WIDTH); i++) {
        code.probes().urge(waiting[i]);
      }
      if (waiting.length == 0) {
        current = code.variant();
        stage.set(Stage.READY);
      }
    }
  }

  /** Keeps the quick code for good. */
  void giveUp() {
    stage.set(Stage.READY);
  }
}
