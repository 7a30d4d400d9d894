package dev.clove.cpu;

/** The work that optimised code runs in the interpreter, for C2's profile. One thread has it. */
final class Training {
  /** C2 believes the profile of a branch that has run 40 times. */
  private static final int FEWEST_BATCHES = 64;

  private static final int ENOUGH_BATCHES = 512;
  private static final int ENOUGH_SAMPLES = 20;
  private static final long ENOUGH_NANOS = 30_000_000;

  /** Batches that take this long have loops, whose profile is what matters. */
  private static final long MOST_NANOS = 200_000_000;

  private static final int BATCHES_IN_A_SAMPLE = 8;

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
    return nanos >= MOST_NANOS
        || (nanos >= ENOUGH_NANOS
            ? batches >= FEWEST_BATCHES
            : batches >= ENOUGH_BATCHES && samples >= ENOUGH_SAMPLES);
  }

  /** How many batches the next sample is to have. */
  long sampleBatches() {
    return Math.clamp(
        batches * ENOUGH_NANOS / ENOUGH_SAMPLES / (nanos + 1), 1, BATCHES_IN_A_SAMPLE);
  }

  double declinedShare() {
    return (double) declined / batches;
  }
}
