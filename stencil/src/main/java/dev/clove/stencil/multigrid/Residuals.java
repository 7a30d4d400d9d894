package dev.clove.stencil.multigrid;

import static dev.clove.stencil.multigrid.Equation.R;
import static dev.clove.stencil.multigrid.Equation.U;

import dev.clove.stencil.CompiledStencil;
import dev.clove.stencil.Domain;
import dev.clove.stencil.Expr;
import dev.clove.stencil.Grid;
import dev.clove.stencil.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Relative norms on the finest mesh. Values are scaled so that their squares stay within range. */
final class Residuals {
  private static final String SCALE = "scale";
  private static final String NORM = "norm";

  private final Supplier<CompiledStencil> ofZero;
  private final Supplier<CompiledStencil> ofSolution;
  private final Supplier<CompiledStencil> ofDiagonal;
  private double scale = 1;
  private double reference = 1;

  Residuals(Equation equation, Map<String, Grid> grids, Workspace workspace) {
    Mesh mesh = equation.mesh();
    Domain all = mesh.unknowns();
    Map<String, Object> bindings = new HashMap<>(grids);
    bindings.put(SCALE, 1);
    ofZero =
        workspace.stencil(
            bindings,
            () ->
                List.of(
                    List.of(R.assign(Domain.all(), U.here()), R.assign(all, Expr.of(0))),
                    mesh.ghosts(R),
                    List.of(Statement.result(SCALE, equation.residual(R).normInf(all))),
                    norm(equation.residual(R), all)));
    ofSolution = workspace.stencil(bindings, () -> List.of(norm(equation.residual(U), all)));
    ofDiagonal =
        workspace.stencil(bindings, () -> List.of(norm(equation.diagonal().times(U.here()), all)));
  }

  private static List<Statement> norm(Expr value, Domain all) {
    return List.of(Statement.result(NORM, value.dividedBy(Expr.scalar(SCALE)).norm2(all)));
  }

  /**
   * Measures the residual of a zero guess, which the others refer to, and returns its largest
   * value.
   */
  double calibrate() {
    ofZero.get().step();
    scale = ofZero.get().result(SCALE);
    reference = ofZero.get().result(NORM);
    return scale;
  }

  double current() {
    return relative(ofSolution.get());
  }

  /** The residual that comes of changing every value of u by its own size. */
  double sensitivity() {
    return relative(ofDiagonal.get());
  }

  private double relative(CompiledStencil norm) {
    norm.set(SCALE, scale);
    norm.step();
    return norm.result(NORM) / reference;
  }
}
