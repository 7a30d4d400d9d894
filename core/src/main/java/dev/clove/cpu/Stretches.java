package dev.clove.cpu;

import java.util.concurrent.atomic.AtomicLongArray;

/**
 * The units of a launch in stretches, from the front of which any thread may take. A thread that
 * keeps to one walks memory in order, and meets the same memory in the next launch.
 */
final class Stretches {
  /** A cursor has a cache line or two to itself. */
  private static final int SPACING = 16;

  private final long[] bounds;
  private final boolean hasEnds;
  private final AtomicLongArray cursors;

  private Stretches(long[] bounds, boolean hasEnds) {
    this.hasEnds = hasEnds;
    this.bounds = bounds;
    cursors = new AtomicLongArray(count() * SPACING);
  }

  /** The units from {@code first} to {@code end}, in {@code count} equal stretches. */
  static Stretches equal(long first, long end, int count) {
    long[] bounds = new long[count + 1];
    long length = end - first;
    for (int i = 0; i <= count; i++) {
      bounds[i] = first + i * (length / count) + Math.min(i, length % count);
    }
    return new Stretches(bounds, false);
  }

  /** The same, with the first and the last unit as two more stretches. */
  static Stretches withEnds(long first, long end, int count) {
    long[] bounds = new long[count + 3];
    bounds[0] = first;
    System.arraycopy(equal(first + 1, end - 1, count).bounds, 0, bounds, 1, count + 1);
    bounds[count + 2] = end;
    return new Stretches(bounds, true);
  }

  int count() {
    return bounds.length - 1;
  }

  /**
   * The stretch that a thread goes to at a turn. The ends come last, in case a sample is asked for.
   */
  int visited(int turn, int thread, int threads) {
    int ends = hasEnds ? 1 : 0;
    int inner = count() - 2 * ends;
    return turn < inner
        ? ends + (thread * inner / threads + turn) % inner
        : (turn - inner) * (inner + 1);
  }

  long length(int stretch) {
    return end(stretch) - bounds[stretch];
  }

  long end(int stretch) {
    return bounds[stretch + 1];
  }

  /** Takes up to {@code units}, and returns the first: {@link #end} or more if none was left. */
  long take(int stretch, long units) {
    return bounds[stretch] + cursors.getAndAdd(stretch * SPACING, units);
  }
}
