package dev.clove.cpu;

/** The work that optimised code runs in the interpreter, for C2's profile. One thread has it. */
final class Training {
  /** C2 believes the profile of a branch that has run 40 times. */
  private static final int FEWEST_BATCHES = 64;

  private static final int ENOUGH_BATCHES = 512;
  private static final int ENOUGH_SAMPLES = 20;
  private static final long ENOUGH_NANOS = 30_000_000;

  final Pupil pupil;
  private long batches;
  private long declined;
  private long samples;
  private long nanos;

  Training(Pupil pupil) {
    this.pupil = pupil;
  }

  /** Counts a sample of {@code count} batches, of which interior code declined {@code left}. */
  void add(long count, long left, long time) {
    batches += count;
    declined += left;
    samples++;
    nanos += time;
  }

  boolean isEnough() {
    return nanos >= ENOUGH_NANOS
        ? batches >= FEWEST_BATCHES
        : batches >= ENOUGH_BATCHES && samples >= ENOUGH_SAMPLES;
  }

  double declinedShare() {
    return (double) declined / batches;
  }
}
