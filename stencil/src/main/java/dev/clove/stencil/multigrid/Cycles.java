package dev.clove.stencil.multigrid;

/** How a solve starts, smooths and stops. It is immutable. */
public final class Cycles {
  final double tolerance;
  final int limit;
  final int before;
  final int after;
  final boolean full;

  private Cycles(double tolerance, int limit, int before, int after, boolean full) {
    this.tolerance = tolerance;
    this.limit = limit;
    this.before = before;
    this.after = after;
    this.full = full;
  }

  /** Up to 50 V(2,2) cycles from the values that {@code u} has, to a tolerance of 1e-8. */
  public static Cycles fromGuess() {
    return new Cycles(1e-8, 50, 2, 2, false);
  }

  /**
   * As {@link #fromGuess}, but the first cycle is one of full multigrid, which needs no guess. For
   * a smooth problem it leaves an error of the size of the discretisation's own.
   */
  public static Cycles full() {
    return new Cycles(1e-8, 50, 2, 2, true);
  }

  /** These cycles, until the {@linkplain Convergence#residuals residual} is at most this. */
  public Cycles withTolerance(double relative) {
    if (Double.isNaN(relative) || relative < 0) {
      throw new IllegalArgumentException("a tolerance cannot be " + relative);
    }
    return new Cycles(relative, limit, before, after, full);
  }

  /** At most this many of these cycles. */
  public Cycles withMaxCycles(int cycles) {
    if (cycles < 1) {
      throw new IllegalArgumentException("a solve needs at least one cycle, not " + cycles);
    }
    return new Cycles(tolerance, cycles, before, after, full);
  }

  /** These cycles with so many red-black sweeps before and after each coarse correction. */
  public Cycles withSweeps(int sweepsBefore, int sweepsAfter) {
    if (sweepsBefore < 0 || sweepsAfter < 0 || (sweepsBefore == 0 && sweepsAfter == 0)) {
      throw new IllegalArgumentException(
          "a cycle cannot have %s sweeps before and %s after".formatted(sweepsBefore, sweepsAfter));
    }
    return new Cycles(tolerance, limit, sweepsBefore, sweepsAfter, full);
  }
}
