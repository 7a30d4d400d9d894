package dev.clove.fdfd;

import dev.clove.formats.HostArray;
import java.io.NotSerializableException;
import java.io.Serializable;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How to solve: when to stop, where to start, and whom to tell. It is immutable, and can be sent to
 * another machine unless it has a guess. The listener stays behind.
 */
public final class Settings implements Serializable {
  private static final long serialVersionUID = 1;

  /** Follows a solve, on the thread that called it, some tens of times a second. */
  @FunctionalInterface
  public interface Listener {
    /**
     * Takes the iterations so far and the relative residual. Returns false to cancel the solve;
     * iterations that are already queued still run, and are reported.
     */
    boolean proceed(int iteration, double residual);
  }

  private final double tolerance;
  private final int maxIterations;
  private final transient @Nullable HostArray guess;
  private final boolean adjoint;
  private final transient Listener listener;

  private Settings(
      double tolerance,
      int maxIterations,
      @Nullable HostArray guess,
      boolean adjoint,
      Listener listener) {
    this.tolerance = tolerance;
    this.maxIterations = maxIterations;
    this.guess = guess;
    this.adjoint = adjoint;
    this.listener = listener;
  }

  /** A tolerance of 1e-6 and at most 100,000 iterations, from a field of zeros. */
  public static Settings standard() {
    return new Settings(1e-6, 100_000, null, false, (_, _) -> true);
  }

  /** Stops once ‖b − Ax‖ / ‖b‖ is at most this. */
  public Settings withTolerance(double residual) {
    if (!(residual > 0 && residual < 1)) {
      throw new IllegalArgumentException("the tolerance must be between 0 and 1, not " + residual);
    }
    return new Settings(residual, maxIterations, guess, adjoint, listener);
  }

  /** Gives up after so many iterations. With none, a solve only finds the guess's residual. */
  public Settings withMaxIterations(int count) {
    if (count < 0) {
      throw new IllegalArgumentException("the iteration limit cannot be negative: " + count);
    }
    return new Settings(tolerance, count, guess, adjoint, listener);
  }

  /** Starts from this field, such as the solution at a nearby frequency. It is not changed. */
  public Settings withGuess(HostArray field) {
    return new Settings(tolerance, maxIterations, field, adjoint, listener);
  }

  /** Solves with the conjugate transpose of the operator, and the same right-hand side. */
  public Settings withAdjoint(boolean conjugateTranspose) {
    return new Settings(tolerance, maxIterations, guess, conjugateTranspose, listener);
  }

  /** Reports progress to this listener. */
  public Settings withListener(Listener follower) {
    return new Settings(tolerance, maxIterations, guess, adjoint, follower);
  }

  /** The relative residual to reach. */
  public double tolerance() {
    return tolerance;
  }

  /** The iteration limit. */
  public int maxIterations() {
    return maxIterations;
  }

  /** The field to start from. */
  public Optional<HostArray> guess() {
    return Optional.ofNullable(guess);
  }

  /** Whether the adjoint equation is solved. */
  public boolean adjoint() {
    return adjoint;
  }

  /** Who follows the solve. */
  public Listener listener() {
    return listener;
  }

  private Object writeReplace() throws NotSerializableException {
    if (guess != null) {
      throw new NotSerializableException(
          "settings with a guess cannot be sent; give the guess where the solve runs");
    }
    return new Sent(tolerance, maxIterations, adjoint);
  }

  private record Sent(double tolerance, int maxIterations, boolean adjoint)
      implements Serializable {
    private Object readResolve() {
      return standard()
          .withTolerance(tolerance)
          .withMaxIterations(maxIterations)
          .withAdjoint(adjoint);
    }
  }
}
