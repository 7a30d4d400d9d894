package dev.clove.stencil.multigrid;

import static dev.clove.stencil.multigrid.Equation.R;
import static dev.clove.stencil.multigrid.Equation.U;

import dev.clove.stencil.CompiledStencil;
import dev.clove.stencil.Domain;
import dev.clove.stencil.Expr;
import dev.clove.stencil.Grid;
import dev.clove.stencil.Statement;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Relative norms on the finest mesh. */
final class Residuals {
  private static final String NORM = "norm";

  private final Supplier<CompiledStencil> ofZero;
  private final Supplier<CompiledStencil> ofSolution;
  private final Supplier<CompiledStencil> ofDiagonal;
  private double reference = 1;

  Residuals(Equation equation, Map<String, Grid> grids, Workspace workspace) {
    Mesh mesh = equation.mesh();
    Domain all = mesh.unknowns();
    ofZero =
        workspace.stencil(
            grids,
            () ->
                List.of(
                    List.of(R.assign(Domain.all(), U.here()), R.assign(all, Expr.of(0))),
                    mesh.ghosts(R),
                    norm(equation.residual(R), all)));
    ofSolution = workspace.stencil(grids, () -> List.of(norm(equation.residual(U), all)));
    ofDiagonal =
        workspace.stencil(grids, () -> List.of(norm(equation.diagonal().times(U.here()), all)));
  }

  private static List<Statement> norm(Expr value, Domain all) {
    return List.of(Statement.result(NORM, value.norm2(all)));
  }

  /** Measures and returns the residual of a zero guess, which the others refer to. */
  double calibrate() {
    reference = measure(ofZero.get());
    return reference;
  }

  double current() {
    return measure(ofSolution.get()) / reference;
  }

  /** The residual that comes of changing every value of u by its own size. */
  double sensitivity() {
    return measure(ofDiagonal.get()) / reference;
  }

  private static double measure(CompiledStencil norm) {
    norm.step();
    return norm.result(NORM);
  }
}
