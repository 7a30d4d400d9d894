package dev.clove.fdfd;

import java.io.Serializable;
import java.util.Locale;

/**
 * How a solve went.
 *
 * @param outcome why it ended
 * @param iterations how many it made
 * @param residual ‖b − Ax‖ / ‖b‖, recomputed from the solution, over the unknowns outside PEC
 * @param history the relative residual after 0, 1, 2 and so on iterations
 * @param millisPerIteration the steady rate, once the kernels are warm; NaN with no iteration
 */
public record Convergence(
    Outcome outcome, int iterations, double residual, double[] history, double millisPerIteration)
    implements Serializable {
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

  /** Whether the recomputed residual is within the tolerance. */
  public boolean converged() {
    return outcome == Outcome.CONVERGED;
  }

  /** A sentence for the user. */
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
