package dev.clove.cpu;

import dev.clove.cpu.jvm.Tier;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Runs, for one {@link Hand}, the work that interior code declines. The general code for that has
 * tiers of its own, and stays quick unless the edges take a noticeable part of the time.
 */
final class Edges {
  /** Edges are noticed from one part in this many of a thread's time. */
  private static final int NOTICEABLE = 40;

  private final Launch launch;
  private @Nullable Tiers tiers;
  private @Nullable Workspace workspace;
  private long declined;
  private long trained;
  private long nanos;
  private long reported;

  Edges(Launch launch) {
    this.launch = launch;
  }

  /** How many batches have come here. */
  long declined() {
    return declined;
  }

  /** How many of them ran interpreted, to train their code. */
  long trained() {
    return trained;
  }

  /** Runs the items from {@code first} to {@code end} where {@code interior} stands. */
  void run(Workspace interior, long first, long end) {
    Tiers general = Objects.requireNonNull(interior.variant.edges).apply(launch.cancellation);
    long batches = Math.ceilDiv(end - first, interior.variant.target.batch().lanes());
    declined += batches;
    tiers = general;
    if (general.isSettled()) {
      use(general.current()).takeOver(interior, first, end);
      return;
    }
    Training training = general.beginTraining();
    Workspace used = use(training == null ? general.current() : training.pupil.variant);
    long start = System.nanoTime();
    try {
      used.takeOver(interior, first, end);
    } finally {
      long time = System.nanoTime() - start;

      nanos += time;
      if (training != null) {
        trained += batches;
        training.add(batches, 0, time);
        training.pupil.observe(used);
        general.endTraining(training);
      }
    }
  }

  private Workspace use(Variant variant) {
    if (workspace == null || workspace.variant != variant) {
      putAway();
      workspace = variant.borrow(launch);
    }
    return workspace;
  }

  void ranSlowly() {
    if (tiers != null && workspace != null && workspace.variant.tier == Tier.OPTIMISED) {
      tiers.ranSlowly(workspace);
    }
  }

  /** Charges the edges' time to their tiers, if it shows in the {@code elapsed} time. */
  void report(long elapsed, long now) {
    if (tiers != null && nanos > reported && NOTICEABLE * nanos > elapsed) {
      tiers.ran(nanos - reported, now);
      reported = nanos;
    }
  }

  /** Puts its tools away, and tells whether noticeable work ran in code that may be replaced. */
  boolean finish(long elapsed, long now) {
    report(elapsed, now);
    putAway();
    return NOTICEABLE * nanos > elapsed;
  }

  private void putAway() {
    if (workspace != null) {
      workspace.giveBack();
    }
  }
}
