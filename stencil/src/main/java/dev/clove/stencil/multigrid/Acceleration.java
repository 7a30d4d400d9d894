package dev.clove.stencil.multigrid;

import static dev.clove.stencil.Expr.scalar;
import static dev.clove.stencil.Statement.result;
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

/**
 * Flexible conjugate gradients around a cycle, for the few errors that coarse levels miss where b
 * jumps. What the cycle changes is made conjugate to the last direction, and followed as far as is
 * best. Whole grids are combined, so their ghosts stay right.
 */
final class Acceleration {
  private static final Field OLD = new Field("old");
  private static final Field P = new Field("p");
  private static final Field Q = new Field("q");

  private final CompiledStencil remember;
  private final CompiledStencil search;

  Acceleration(Equation equation, Map<String, Grid> grids, Workspace workspace) {
    Mesh mesh = equation.mesh();
    Map<String, Object> bindings = new HashMap<>(grids);
    List.of(OLD, P, Q).forEach(field -> bindings.put(field.name(), workspace.grid(mesh)));
    bindings.put("curvature", 0);
    Expr change = U.here().minus(OLD.here());
    Expr direction = ratio(change, scalar("size"));
    Expr overlap = Expr.where(scalar("curvature"), scalar("overlap").times(P.here()), Expr.of(0));
    List<Statement> statements =
        List.of(
            result("size", change.normInf(mesh.unknowns())),
            result("overlap", ratio(mesh.dot(direction, Q.here()), scalar("curvature"))),
            P.assign(Domain.all(), direction.minus(overlap)),
            Q.assign(mesh.unknowns(), equation.applied(P)),
            result("curvature", mesh.dot(P.here(), Q.here())),
            result(
                "length", ratio(mesh.dot(P.here(), equation.residual(OLD)), scalar("curvature"))),
            U.assign(Domain.all(), OLD.here().plus(scalar("length").times(P.here()))));
    remember =
        workspace
            .stencil(bindings, () -> List.of(List.of(OLD.assign(Domain.all(), U.here()))))
            .get();
    search = workspace.stencil(bindings, () -> List.of(statements)).get();
  }

  private static Expr ratio(Expr value, Expr positive) {
    return Expr.where(Expr.of(0).lessThan(positive), value.dividedBy(positive), Expr.of(0));
  }

  /** Forgets the last direction. */
  void restart() {
    search.set("curvature", 0);
  }

  void around(Runnable cycle) {
    remember.step();
    cycle.run();
    search.step();
  }
}
