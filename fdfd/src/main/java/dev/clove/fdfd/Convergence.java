package dev.clove.fdfd;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How a solve went. It is an immutable value. */
public final class Convergence implements Serializable {
  private static final long serialVersionUID = 1;

  /** Why a solve ended. */
  public enum Outcome {
    /** The recomputed residual is within the tolerance. */
    CONVERGED,
    /** The iterations ran out. */
    ITERATION_LIMIT,
    /** Restarts no longer lowered the residual. */
    STAGNATED,
    /** The listener stopped it, or an interrupt of the thread that cancelled no kernel. */
    CANCELLED
  }

  private final Outcome outcome;
  private final int iterations;
  private final double residual;
  private final double[] history;
  private final double millisPerIteration;

  private Convergence(
      Outcome outcome,
      int iterations,
      double residual,
      double[] history,
      double millisPerIteration) {
    this.outcome = outcome;
    this.iterations = iterations;
    this.residual = residual;
    this.history = history;
    this.millisPerIteration = millisPerIteration;
  }

  /**
   * An account of a solve from its parts, such as those that were stored. It copies the history.
   */
  public static Convergence of(
      Outcome outcome,
      int iterations,
      double residual,
      double[] history,
      double millisPerIteration) {
    if (iterations < 0) {
      throw new IllegalArgumentException("a solve cannot make " + iterations + " iterations");
    }
    return new Convergence(outcome, iterations, residual, history.clone(), millisPerIteration);
  }

  /** Why the solve ended. */
  public Outcome outcome() {
    return outcome;
  }

  /** How many iterations it made. */
  public int iterations() {
    return iterations;
  }

  /** ‖b − Ax‖ / ‖b‖, recomputed from the solution, over the unknowns outside PEC. */
  public double residual() {
    return residual;
  }

  /** A copy of the relative residuals after 0, 1, 2 and so on iterations. */
  public double[] history() {
    return history.clone();
  }

  /** The steady time of an iteration, once the kernels are warm; NaN if there was none. */
  public double millisPerIteration() {
    return millisPerIteration;
  }

  /** Whether the recomputed residual is within the tolerance. */
  public boolean converged() {
    return outcome == Outcome.CONVERGED;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Convergence that
        && outcome == that.outcome
        && iterations == that.iterations
        && Double.compare(residual, that.residual) == 0
        && Arrays.equals(history, that.history)
        && Double.compare(millisPerIteration, that.millisPerIteration) == 0;
  }

  @Override
  public int hashCode() {
    return Objects.hash(outcome, iterations, residual);
  }

  /** A phrase that goes after "the solve". */
  @Override
  public String toString() {
    String ending =
        switch (outcome) {
          case CONVERGED -> "converged";
          case ITERATION_LIMIT -> "did not converge: it reached the iteration limit";
          case STAGNATED -> "did not converge: it stagnated";
          case CANCELLED -> "did not converge: it was cancelled";
        };
    return String.format(
        Locale.ROOT,
        "%s after %d iteration%s, with a residual of %.3g",
        ending,
        iterations,
        iterations == 1 ? "" : "s",
        residual);
  }
}
