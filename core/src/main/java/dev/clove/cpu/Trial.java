package dev.clove.cpu;

/**
 * A race between two compiled forms of a kernel, on neighbouring slices of real launches. Each pair
 * of slices casts one vote, so a thread that was interrupted misleads no more than that.
 */
final class Trial {
  private static final int ENOUGH_VOTES = 400;
  private static final int FEWEST_VOTES = 8;
  private static final long ENOUGH_NANOS = 100_000_000;

  /** Launches that are too small for a pair end the trial in the holder's favour. */
  private static final int MOST_FORFEITS = 200;

  /** The challenger has to be this much faster. */
  private static final double MARGIN = 0.97;

  final Pupil challenger;
  private int votes;
  private int wins;
  private int forfeits;
  private long nanos;

  Trial(Pupil challenger) {
    this.challenger = challenger;
  }

  /** Whether the challenger goes first. The second finds memory better prepared. */
  synchronized boolean challengerLeads() {
    return votes % 2 == 0;
  }

  synchronized void vote(long holderNanos, long challengerNanos) {
    votes++;
    wins += challengerNanos < MARGIN * holderNanos ? 1 : 0;
    nanos += holderNanos + challengerNanos;
  }

  synchronized void forfeit() {
    forfeits++;
  }

  synchronized boolean isOver() {
    return votes >= (nanos >= ENOUGH_NANOS ? FEWEST_VOTES : ENOUGH_VOTES)
        || forfeits >= MOST_FORFEITS + votes;
  }

  synchronized boolean challengerWins() {
    return 2 * wins > votes;
  }
}
