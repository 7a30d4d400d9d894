package dev.clove.cpu;

import java.util.List;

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

  /** At the {@link Promoter}'s pace this is half a minute, or longer on a busy machine. */
  private static final int MOST_URGINGS = 15_000;

  final Pupil pupil;
  private long batches;
  private long declined;
  private long samples;
  private long nanos;

  /** The routines that C2 was last urged to compile, and how many times in a row. */
  private List<Integer> awaited = List.of();

  private int urgings;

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

  /** Urges C2 on. Returns false once it seems to be off, out of room or unwilling. */
  boolean urge() {
    List<Integer> late = pupil.urge(Promoter.WIDTH);
    urgings = late.equals(awaited) ? urgings + 1 : 0;
    awaited = late;
    return urgings < MOST_URGINGS;
  }

  double declinedShare() {
    return (double) declined / batches;
  }
}
