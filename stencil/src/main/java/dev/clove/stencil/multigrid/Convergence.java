package dev.clove.stencil.multigrid;

import java.util.List;
import java.util.Locale;

/** How a solve went. It is immutable. */
public final class Convergence {
  /** Why a solve ended. */
  public enum Outcome {
    /** The residual is within the tolerance. */
    CONVERGED,
    /** The solution is as good as its type can hold, though the residual is above the tolerance. */
    ROUNDING_LIMIT,
    /** The cycles ran out. */
    CYCLE_LIMIT,
    /** The residual ended above where it began, when the cycles ran out or it overflowed. */
    DIVERGED,
    /** An input has a NaN or an infinity. No cycle has run, and {@code u} is as it was. */
    NOT_FINITE
  }

  private final Outcome outcome;
  private final List<Double> residuals;
  private final double imbalance;

  Convergence(Outcome outcome, List<Double> residuals, double imbalance) {
    this.outcome = outcome;
    this.residuals = List.copyOf(residuals);
    this.imbalance = imbalance;
  }

  /** Why it ended. */
  public Outcome outcome() {
    return outcome;
  }

  /**
   * Whether it met the tolerance, or came as near as rounding lets it: {@link Outcome#CONVERGED} or
   * {@link Outcome#ROUNDING_LIMIT}.
   */
  public boolean converged() {
    return outcome == Outcome.CONVERGED || outcome == Outcome.ROUNDING_LIMIT;
  }

  /** The cycles that ran. */
  public int cycles() {
    return residuals.size() - 1;
  }

  /**
   * The residual's 2-norm at the start and after each cycle, relative to that of a guess which is 0
   * everywhere but on the Dirichlet faces.
   */
  public List<Double> residuals() {
    return residuals;
  }

  /**
   * The constant that was taken from {@code f} so that a solution exists. With no Dirichlet face
   * and {@code a = 0}, sources and fluxes must cancel, and the solution is the one whose mean is 0.
   * For other problems it is 0.
   */
  public double imbalance() {
    return imbalance;
  }

  /** Such as {@code CONVERGED after 7 cycles, residual 2.1e-09}. */
  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "%s after %d %s, residual %.1e",
        outcome,
        cycles(),
        cycles() == 1 ? "cycle" : "cycles",
        residuals.getLast());
  }
}
