package dev.clove.stencil.multigrid;

import static dev.clove.stencil.Expr.scalar;
import static dev.clove.stencil.Statement.result;
import static dev.clove.stencil.multigrid.Equation.R;
import static dev.clove.stencil.multigrid.Equation.U;

import dev.clove.stencil.CompiledStencil;
import dev.clove.stencil.Domain;
import dev.clove.stencil.Expr;
import dev.clove.stencil.Field;
import dev.clove.stencil.Grid;
import dev.clove.stencil.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * The last level. One sweep solves it if it has one unknown, as powers of two lead to. Otherwise
 * conjugate gradients do, preconditioned by the diagonal.
 */
final class Coarsest implements Level {
  /** The fall of the squared residual at which the steps stop changing anything. */
  private static final double ENOUGH = 1e-8;

  private static final int STEPS_BETWEEN_LOOKS = 8;
  private static final int MOST_STEPS_AN_INTERVAL = 20;
  private static final Field P = new Field("p");
  private static final Field Q = new Field("q");

  private final Equation equation;
  private final Mesh mesh;
  private final boolean singular;
  private final Supplier<CompiledStencil> start;
  private final Supplier<CompiledStencil> step;

  Coarsest(Equation equation, Map<String, Grid> grids, boolean singular, Workspace workspace) {
    this.equation = equation;
    this.singular = singular;
    mesh = equation.mesh();
    Map<String, Object> bindings = new HashMap<>(grids);
    bindings.putAll(Map.of(P.name(), workspace.grid(mesh), Q.name(), workspace.grid(mesh)));
    bindings.putAll(Map.of("scale", 1, "goal", 0, "energy", 0));
    start = workspace.stencil(bindings, this::start);
    step =
        workspace.stencil(
            bindings, mesh.hasOneUnknown() ? () -> List.of(equation.sweep()) : this::step);
  }

  private Expr preconditioned() {
    return R.here().dividedBy(equation.diagonal());
  }

  /** The residual is scaled to 1, so that its square cannot leave the range of floats. */
  private List<List<Statement>> start() {
    Domain all = mesh.unknowns();
    return List.of(
        List.of(R.assign(all, equation.residual(U))),
        singular ? mesh.centre(R) : List.of(),
        List.of(
            result("scale", R.here().normInf(all)),
            R.assign(all, R.here().dividedBy(scalar("scale"))),
            P.assign(all, preconditioned()),
            result("energy", mesh.dot(R.here(), P.here()))));
  }

  private List<List<Statement>> step() {
    Domain all = mesh.unknowns();
    Expr going = scalar("goal").lessThan(scalar("energy"));
    return List.of(
        mesh.ghosts(P),
        List.of(
            Q.assign(all, equation.applied(P)),
            result("curvature", mesh.dot(P.here(), Q.here())),
            result(
                "length",
                Expr.where(going, scalar("energy").dividedBy(scalar("curvature")), Expr.of(0))),
            U.assign(all, U.here().plus(scalar("length").times(P.here()).times(scalar("scale")))),
            R.assign(all, R.here().minus(scalar("length").times(Q.here()))),
            result("next", mesh.dot(R.here(), preconditioned())),
            P.assign(
                all,
                preconditioned()
                    .plus(
                        Expr.where(going, scalar("next").dividedBy(scalar("energy")), Expr.of(0))
                            .times(P.here()))),
            result("energy", scalar("next"))),
        mesh.ghosts(U));
  }

  @Override
  public void cycle(Cycles cycles) {
    if (!mesh.hasOneUnknown()) {
      conjugateGradients();
    } else if (!singular) {
      step.get().step();
    }
  }

  private void conjugateGradients() {
    start.get().step();
    double scale = start.get().result("scale");
    if (scale == 0) {
      return;
    }
    double energy = start.get().result("energy");
    CompiledStencil steps = step.get();
    steps.set("scale", scale);
    steps.set("energy", energy);
    steps.set("goal", ENOUGH * energy / 2);
    long most = MOST_STEPS_AN_INTERVAL * mesh.axes().stream().mapToLong(Axis::intervals).sum();
    for (long done = 0;
        done < most && steps.result("energy") > ENOUGH * energy;
        done += STEPS_BETWEEN_LOOKS) {
      steps.step(STEPS_BETWEEN_LOOKS);
    }
  }

  @Override
  public void full(Cycles cycles) {
    cycle(cycles);
  }

  @Override
  public double correction() {
    return 0;
  }
}
