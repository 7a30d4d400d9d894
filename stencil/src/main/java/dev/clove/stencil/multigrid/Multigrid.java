package dev.clove.stencil.multigrid;

import dev.clove.Scalar;
import dev.clove.stencil.CompiledStencil;
import dev.clove.stencil.Expr;
import dev.clove.stencil.Grid;
import dev.clove.stencil.Schedule;
import dev.clove.stencil.multigrid.Convergence.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A solver for one problem and its two grids. It can solve many times, as the grids change. Only
 * norms come back from the device. Use it from one thread at a time.
 */
public final class Multigrid implements AutoCloseable {
  /** A cycle that leaves this much of something is suspected of having reached rounding. */
  private static final double STALLED = 0.7;

  /** Where b varies, cycles are accelerated once one leaves this much of the residual. */
  private static final double SLOW = 0.25;

  private final Workspace workspace;
  private final Equation equation;
  private final Finest finest;
  private final Level levels;
  private final Residuals residuals;
  private final Supplier<CompiledStencil> clear;
  private final double rounding;
  private @Nullable Acceleration acceleration;
  private boolean closed;

  private Multigrid(Problem problem, Grid u, Grid f, Workspace workspace) {
    this.workspace = workspace;
    var mesh = new Mesh(problem.axes);
    List<Mesh> meshes = mesh.hierarchy();
    equation = new Equation(problem, mesh);
    finest = new Finest(equation, u, f, workspace);
    levels = Level.of(problem, meshes, finest.grids(), finest.isSingular(), workspace);
    residuals = new Residuals(equation, finest.grids(), workspace);
    clear =
        workspace.stencil(
            finest.grids(),
            () ->
                List.of(
                    List.of(Equation.U.assign(mesh.unknowns(), Expr.of(0))),
                    mesh.ghosts(Equation.U)));
    rounding = 2 * (u.type() == Scalar.FLOAT ? Math.ulp(1f) : Math.ulp(1.0));
  }

  /** A solver with the standard schedule. See {@link #of(Problem, Grid, Grid, Schedule)}. */
  public static Multigrid of(Problem problem, Grid u, Grid f) {
    return of(problem, u, f, Schedule.standard());
  }

  /**
   * Builds the coarse levels, on the device and in the precision of {@code u}.
   *
   * @param u the Dirichlet values and the guess, and then the solution
   * @param f the right side, which is only read
   * @throws IllegalArgumentException if a grid has the wrong shape, a coefficient is out of its
   *     range, or halving the intervals stops at an odd number while an axis still has over 128
   */
  public static Multigrid of(Problem problem, Grid u, Grid f, Schedule schedule) {
    problem.checkShape("u", u);
    problem.checkShape("f", f);
    if (u == f || u.device() != f.device()) {
      throw new IllegalArgumentException("u and f must be two grids on one device");
    }
    var workspace = new Workspace(u.device(), u.type(), schedule);
    try {
      return new Multigrid(problem, u, f, workspace);
    } catch (RuntimeException e) {
      workspace.close();
      throw e;
    }
  }

  /** Solves with {@link Cycles#full}. */
  public Convergence solve() {
    return solve(Cycles.full());
  }

  /**
   * Runs cycles and leaves the last one's solution in {@code u}. Ask the result whether it is good.
   */
  public Convergence solve(Cycles cycles) {
    if (closed) {
      throw new IllegalStateException("the solver is closed");
    }
    double imbalance = finest.load();
    double scale = residuals.calibrate();
    if (!Double.isFinite(scale)) {
      return new Convergence(Outcome.NOT_FINITE, List.of(Double.NaN), imbalance);
    }
    boolean fromZero = cycles.full || scale == 0;
    if (fromZero) {
      clear.get().step();
    }
    List<Double> history =
        new ArrayList<>(List.of(scale == 0 ? 0 : fromZero ? 1 : residuals.current()));
    if (!Double.isFinite(history.getFirst())) {
      return new Convergence(Outcome.NOT_FINITE, history, imbalance);
    }
    Outcome outcome = iterate(cycles, history);
    finest.store();
    return new Convergence(outcome, history, imbalance);
  }

  private Outcome iterate(Cycles cycles, List<Double> history) {
    double lastCorrection = Double.POSITIVE_INFINITY;
    Acceleration accelerated = null;
    while (history.getLast() > cycles.tolerance) {
      if (history.size() > cycles.limit) {
        return history.getLast() > history.getFirst() ? Outcome.DIVERGED : Outcome.CYCLE_LIMIT;
      }
      if (cycles.full && history.size() == 1) {
        levels.full(cycles);
      } else if (accelerated == null) {
        levels.cycle(cycles);
      } else {
        accelerated.around(() -> levels.cycle(cycles));
      }
      double before = history.getLast();
      double residual = residuals.current();
      history.add(residual);
      if (!Double.isFinite(residual)) {
        return Outcome.DIVERGED;
      }
      if (residual <= Math.max(SLOW * before, cycles.tolerance)) {
        continue;
      }
      if (residual <= rounding * residuals.sensitivity()) {
        // The noise of rounding hides a smooth error in the residual, but not in the correction.
        double correction = levels.correction();
        if (residual > STALLED * before && correction >= STALLED * lastCorrection) {
          return Outcome.ROUNDING_LIMIT;
        }
        lastCorrection = correction;
      }
      if (accelerated == null && equation.problem().diffusion instanceof Coefficient.Varying) {
        accelerated = freshAcceleration();
      }
    }
    return Outcome.CONVERGED;
  }

  private Acceleration freshAcceleration() {
    if (acceleration == null) {
      acceleration = new Acceleration(equation, finest.grids(), workspace);
    }
    acceleration.restart();
    return acceleration;
  }

  /** Frees the coarse levels. The caller's grids stay open. */
  @Override
  public void close() {
    closed = true;
    workspace.close();
  }
}
