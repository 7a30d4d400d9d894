package dev.clove.fdfd;

import dev.clove.fdfd.Convergence.Outcome;
import dev.clove.fdfd.Scalars.Halt;
import dev.clove.fdfd.Scalars.Place;
import dev.clove.formats.HostArray;
import java.lang.foreign.Arena;
import java.util.Arrays;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * One solve of Ax = b. Whenever the recurrence stops, for whatever reason, the residual is computed
 * afresh from x. That one decides, and the recurrence starts again from it if need be.
 */
final class Krylov {
  /** Below this relative residual the recurrence says nothing about the true one. */
  private static final double ROUNDING = 1e-16;

  /** A start with |ρ| below this share of ‖r‖² is too near a breakdown. */
  private static final double ISOTROPIC = 1e-4;

  /** The iterations without a new lowest residual that count as a stall. Each one doubles it. */
  private static final int PATIENCE = 5000;

  /** So many restarts in a row that do not halve the residual end the solve. */
  private static final int FRUITLESS_RESTARTS = 6;

  private final Operator operator;
  private final Iteration iteration;
  private final Settings settings;
  private final LongFunction<Complex> b;
  private final double normOfB;
  private Scalars measured;
  private double[] history = new double[1];
  private int iterations;
  private int nudges;
  private boolean cancelled;

  /** Takes b, which is not zero and whose largest element is of the order of 1. */
  Krylov(Workspace workspace, Operator operator, LongFunction<Complex> b, Settings settings) {
    this.operator = operator;
    this.settings = settings;
    this.b = b;
    iteration = new Iteration(workspace, operator);
    measured = iteration.measure(b);
    normOfB = measured.real(Place.NORM);
  }

  /** Leaves the solution in the operator's x. */
  Convergence solve(@Nullable LongFunction<Complex> guess) {
    if (guess != null) {
      operator.write(operator.vectors().x(), guess);
      measured = iteration.measure(b);
    }
    Outcome outcome = iterate();
    return Convergence.of(
        outcome,
        iterations,
        residual(),
        Arrays.copyOf(history, iterations + 1),
        iteration.millisPerIteration());
  }

  private Outcome iterate() {
    // The margin spares a restart where the two residuals lie on either side of the tolerance.
    double target = Math.max(0.99 * settings.tolerance(), ROUNDING);
    double patience = PATIENCE;
    double lowest = Double.POSITIVE_INFINITY;
    int fruitless = 0;
    Halt halt = Halt.RUNNING;
    while (true) {
      double residual = residual();
      history[iterations] = residual;
      fruitless = residual < lowest / 2 ? 0 : fruitless + 1;
      lowest = Math.min(lowest, residual);
      if (residual <= settings.tolerance()) {
        return Outcome.CONVERGED;
      } else if (cancelled) {
        return Outcome.CANCELLED;
      } else if (iterations >= settings.maxIterations()) {
        return Outcome.ITERATION_LIMIT;
      } else if (fruitless >= FRUITLESS_RESTARTS || !Double.isFinite(residual)) {
        return Outcome.STAGNATED;
      }
      prepare(halt == Halt.BREAKDOWN || halt == Halt.STALL);
      Scalars start =
          Scalars.zeros()
              .with(Place.RHO, measured.complex(Place.RHO))
              .with(Place.NORM, measured.real(Place.NORM))
              .with(Place.BEST_NORM, measured.real(Place.NORM))
              .with(Place.ITERATION, iterations)
              .with(Place.BEST_ITERATION, iterations)
              .with(Place.TARGET_NORM, target * target * normOfB)
              .with(Place.PATIENCE, patience);
      halt = iteration.run(start, settings.maxIterations(), this::watch).halt();
      measured = iteration.measure(b);
      target /= halt == Halt.TARGET ? 2 : 1;
      patience *= halt == Halt.STALL ? 2 : 1;
    }
  }

  /** Makes a start from which the recurrence can go on. */
  private void prepare(boolean stuck) {
    Vectors vectors = operator.vectors();
    boolean isotropic = measured.complex(Place.RHO).abs() < ISOTROPIC * measured.real(Place.NORM);
    if (stuck || (isotropic && vectors.symmetric())) {
      nudge();
    }
    if (!vectors.symmetric()) {
      try (var arena = Arena.ofShared()) {
        HostArray r = operator.read(vectors.main().r(), arena);
        operator.write(vectors.shadow().r(), at -> Complex.at(r, at).conjugate());
      }
      measured = iteration.measureAgain();
    }
  }

  /**
   * Moves x along the conjugate of r, by enough to change r by about its own length. A circularly
   * polarised r has rᵀr = 0, and in a symmetric structure so has all that follows from it; this
   * mixes in the other polarisation. Later nudges also scramble the phases, to break any symmetry.
   */
  private void nudge() {
    Vectors vectors = operator.vectors();

    double length = operator.norm() > 0 ? 1 / operator.norm() : 0;
    int earlier = nudges++;
    try (var arena = Arena.ofShared()) {
      HostArray r = operator.read(vectors.main().r(), arena);
      HostArray x = operator.read(vectors.x(), arena);
      operator.write(
          vectors.x(),
          at -> {
            Complex step = Complex.polar(length, 1 + (double) earlier * (at * at % 1009));
            return Complex.at(x, at).plus(step.times(Complex.at(r, at).conjugate()));
          });
    }
    measured = iteration.measure(b);
  }

  private boolean watch(Scalars seen) {
    if (seen.iteration() == iterations) {
      return true;
    }
    if (seen.iteration() >= history.length) {
      history = Arrays.copyOf(history, 2 * seen.iteration());
    }
    while (iterations < seen.iteration()) {
      iterations++;
      history[iterations] = Math.sqrt(seen.normAfter(iterations) / normOfB);
    }
    cancelled |= !settings.listener().proceed(iterations, history[iterations]);
    cancelled |= Thread.currentThread().isInterrupted();
    return !cancelled;
  }

  private double residual() {
    return Math.sqrt(measured.real(Place.NORM) / normOfB);
  }
}
