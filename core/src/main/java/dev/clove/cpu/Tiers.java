package dev.clove.cpu;

import dev.clove.cpu.jvm.Tier;
import dev.clove.cpu.prepare.Specialisation;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The code for one kind of launch, on its way from quick to the best. Launches run quick code until
 * C2 has compiled the first proposal, and go back to it whenever HotSpot discards what they run. A
 * further proposal is compiled once the kernel has run for longer, and stays if it wins a trial.
 */
final class Tiers {
  /** Where the next proposal stands. Each stage leads to the one below. */
  private enum Stage {
    /** The current code has not yet run long enough to be worth replacing. */
    WAITING,
    /** The {@link Promoter} is to generate it. */
    HOT,
    /** A launch is to run a sample of its work in it. */
    UNTRAINED,
    TRAINING,
    /** The {@link Promoter} is to see it through C2. */
    COMPILING,
    /** Launches are to time it against the current code. */
    ON_TRIAL,
    /** There is none. */
    SETTLED
  }

  /** Quick code that has run this long is worth replacing. */
  static final long HOT_NANOS = 10_000_000;

  /** Optimised code that has run this long is worth a rival. */
  private static final long VERY_HOT_NANOS = 200_000_000;

  /** Interior code that declines more than this is not worth compiling. */
  private static final double MOSTLY = 0.5;

  /** Interior code that declines less than this has nothing to fear from general code. */
  private static final double HARDLY = 0.04;

  /** The work-items in a unit of work, for kernels without groups: whole batches of any code. */
  final int lanes;

  private final Variant first;
  private final Deque<Specialisation> proposals;
  private final Function<Specialisation, Pupil> generator;
  private final Promoter promoter;
  private final AtomicLong waited = new AtomicLong();
  private volatile Stage stage;
  private volatile Variant current;
  private volatile long lastUsed = System.nanoTime();

  /** The current code, unless that is still the first. */
  private volatile @Nullable Pupil holder;

  private volatile boolean boxed;
  private volatile boolean givenUp;
  private volatile @Nullable Trial trial;
  private @Nullable Training training;

  /** Starts with {@code first}, which stays for good if there are no {@code proposals}. */
  Tiers(
      Variant first,
      List<Specialisation> proposals,
      Function<Specialisation, Pupil> generator,
      Promoter promoter) {
    this.first = first;
    this.proposals = new ArrayDeque<>(proposals);
    this.generator = generator;
    this.promoter = promoter;
    lanes =
        proposals.stream()
            .mapToInt(p -> p.batch().lanes())
            .reduce(first.target.batch().lanes(), Math::max);
    current = first;
    stage = proposals.isEmpty() ? Stage.SETTLED : Stage.WAITING;
  }

  /** The code to run now. */
  Variant current() {
    return current;
  }

  boolean isSettled() {
    return stage == Stage.SETTLED;
  }

  /** Whether launches may yet get better code than this. */
  boolean mayReplace(Variant variant) {
    return !isSettled() || (variant.tier == Tier.QUICK && !givenUp);
  }

  /** Whether other threads are at work on better code. */
  boolean isUnderWay() {
    Stage now = stage;
    return now == Stage.HOT || now == Stage.COMPILING;
  }

  /** Whether launches have to do something for better code. */
  boolean needsSamples() {
    Stage now = stage;
    return now == Stage.UNTRAINED || now == Stage.ON_TRIAL;
  }

  /** How long the current code has run. */
  long waited() {
    return waited.get();
  }

  /** Higher for code that has lost more time. A rival can wait for all quick code to go. */
  long urgency() {
    return holder == null ? waited() : -1;
  }

  long lastUsed() {
    return lastUsed;
  }

  /** Notes time spent in code that may yet be replaced, up to {@code now}. */
  void ran(long nanos, long now) {
    lastUsed = now;
    if (waited.addAndGet(nanos) >= (holder == null ? HOT_NANOS : VERY_HOT_NANOS)
        && stage == Stage.WAITING) {
      move(Stage.WAITING, Stage.HOT);
    }
    if (isUnderWay()) {
      promoter.enlist(this);
    }
  }

  private synchronized boolean move(Stage from, Stage to) {
    boolean moves = stage == from;
    stage = moves ? to : stage;
    return moves;
  }

  /** The watch on the current code, while it wants to see slices. */
  @Nullable Boxing boxing() {
    Pupil held = holder;
    return held != null && held.boxing.isWatching() ? held.boxing : null;
  }

  /** Gives scalar code a trial, since the current code boxes its vectors. */
  synchronized void boxed() {
    Specialisation scalar =
        Specialisation.scalar(current.target.assumptions(), current.target.dimension());
    proposals.remove(scalar);
    proposals.push(scalar);
    boxed = true;
    move(Stage.SETTLED, Stage.WAITING);
  }

  /** Whether some vector code was found to box. */
  boolean hasBoxed() {
    return boxed;
  }

  /** Finds out whether a workspace's code was slow because HotSpot has discarded it. */
  void ranSlowly(Workspace workspace) {
    Trial race = trial;
    Pupil suspect =
        race != null && race.challenger.variant == workspace.variant ? race.challenger : holder;
    if (suspect != null && suspect.variant == workspace.variant) {
      suspect.observe(workspace);
      if (!suspect.isCompiled()) {
        retrain(suspect);
      }
    }
  }

  private synchronized void retrain(Pupil pupil) {
    if (pupil == holder) {
      if (training != null) {
        proposals.push(training.pupil.variant.target);
      }
      holder = null;
      current = first;
    } else if (trial == null || trial.challenger != pupil) {
      return;
    }
    trial = null;
    training = new Training(pupil);
    stage = Stage.UNTRAINED;
  }

  /** The training that this thread is to go on with, or null. {@link #endTraining} follows. */
  @Nullable Training beginTraining() {
    if (stage != Stage.UNTRAINED) {
      return null;
    }
    synchronized (this) {
      return move(Stage.UNTRAINED, Stage.TRAINING) ? training : null;
    }
  }

  synchronized void endTraining(Training ended) {
    if (ended != training) {
      return;
    }
    if (!ended.isEnough()) {
      stage = Stage.UNTRAINED;
    } else if (ended.declinedShare() > MOSTLY && !proposals.isEmpty()) {
      next();
    } else {
      Specialisation target = ended.pupil.variant.target;
      if (target.interior() && ended.declinedShare() < HARDLY) {
        proposals.remove(target.general());
      }
      stage = Stage.COMPILING;
      promoter.enlist(this);
    }
  }

  /** The trial that launches are to take part in, or null. */
  @Nullable Trial trial() {
    return trial;
  }

  synchronized void conclude(Trial over) {
    if (over == trial) {
      if (over.challengerWins()) {
        adopt(over.challenger);
      }
      next();
    }
  }

  /** Does the {@link Promoter}'s next step, and tells whether there is hope of the one after. */
  boolean advance() {
    Specialisation proposal;
    Training trained;
    synchronized (this) {
      proposal = stage == Stage.HOT ? proposals.element() : null;
      trained = stage == Stage.COMPILING ? Objects.requireNonNull(training) : null;
    }
    if (proposal != null) {
      generated(generator.apply(proposal));
    } else if (trained != null && trained.pupil.isCompiled()) {
      compiled(trained);
    } else if (trained != null) {
      return trained.urge();
    }
    return true;
  }

  private synchronized void generated(Pupil pupil) {
    if (stage == Stage.HOT && proposals.remove(pupil.variant.target)) {
      training = new Training(pupil);
      stage = Stage.UNTRAINED;
    }
  }

  private synchronized void compiled(Training trained) {
    if (trained == training && holder == null) {
      adopt(trained.pupil);
      next();
    } else if (trained == training) {
      trial = new Trial(trained.pupil);
      stage = Stage.ON_TRIAL;
    }
  }

  private void adopt(Pupil pupil) {
    holder = pupil;
    current = pupil.variant;
  }

  private void next() {
    training = null;
    trial = null;
    if (holder != null) {
      waited.set(0);
    }
    stage = proposals.isEmpty() ? Stage.SETTLED : Stage.WAITING;
  }

  /** Keeps the current code for good. */
  synchronized void giveUp() {
    givenUp = true;
    proposals.clear();
    next();
  }
}
