package dev.clove.stencil.multigrid;

import static dev.clove.stencil.multigrid.Equation.A;
import static dev.clove.stencil.multigrid.Equation.F;
import static dev.clove.stencil.multigrid.Equation.R;
import static dev.clove.stencil.multigrid.Equation.U;

import dev.clove.stencil.CompiledStencil;
import dev.clove.stencil.Field;
import dev.clove.stencil.Grid;
import dev.clove.stencil.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;

/** The cycles from one mesh downwards. The ghosts of u are filled after every write. */
sealed interface Level permits Level.Smoothed, Coarsest {
  /** Improves u by a V-cycle. */
  void cycle(Cycles cycles);

  /** Full multigrid, from a u that is 0 but for its Dirichlet values. */
  void full(Cycles cycles);

  /** The largest value of the last coarse correction, or 0 if there is none. */
  double correction();

  /** Builds the levels below {@code grids}, whose coefficients are set. */
  static Level of(
      Problem problem,
      List<Mesh> meshes,
      Map<String, Grid> grids,
      boolean singular,
      Workspace workspace) {
    var equation = new Equation(problem, meshes.getFirst());
    return meshes.size() == 1
        ? new Coarsest(equation, grids, singular, workspace)
        : new Smoothed(equation, meshes.subList(1, meshes.size()), grids, singular, workspace);
  }

  /** A level that has a coarser one. */
  final class Smoothed implements Level {
    private final Level next;
    private final Grid nextSolution;
    private final Supplier<CompiledStencil> sweep;
    private final Supplier<CompiledStencil> restrictResidual;
    private final Supplier<CompiledStencil> restrictProblem;
    private final Supplier<CompiledStencil> interpolate;
    private final Supplier<CompiledStencil> measure;

    private Smoothed(
        Equation equation,
        List<Mesh> below,
        Map<String, Grid> grids,
        boolean singular,
        Workspace workspace) {
      Mesh mesh = equation.mesh();
      var coarse = new Equation(equation.problem(), below.getFirst());
      var transfer = new Transfer(mesh, coarse.mesh());
      Map<String, Grid> coarseGrids = new HashMap<>();
      List.of(U, F, R)
          .forEach(field -> coarseGrids.put(field.name(), workspace.grid(coarse.mesh())));
      coarse
          .coefficients()
          .forEach(field -> coarseGrids.put(field.name(), workspace.grid(coarse.mesh())));
      Map<String, Grid> both = new HashMap<>(grids);
      coarseGrids.forEach((name, grid) -> both.put(Transfer.COARSE + name, grid));
      if (!coarse.coefficients().isEmpty()) {
        workspace.run(both, restrictCoefficients(coarse, transfer));
      }
      next = of(equation.problem(), below, coarseGrids, singular, workspace);
      nextSolution = Objects.requireNonNull(coarseGrids.get(U.name()));

      Field coarseU = Transfer.coarse(U);
      sweep = workspace.stencil(both, () -> List.of(equation.sweep()));
      restrictResidual =
          workspace.stencil(
              both,
              () ->
                  List.of(
                      List.of(R.assign(mesh.unknowns(), equation.residual(U))),
                      mesh.ghosts(R),
                      List.of(transfer.restrict(R, F))));
      restrictProblem =
          workspace.stencil(
              both,
              () ->
                  List.of(
                      mesh.ghosts(F),
                      List.of(transfer.restrict(F, F), transfer.inject()),
                      coarse.mesh().ghosts(coarseU)));
      interpolate = workspace.stencil(both, () -> List.of(transfer.interpolate(), mesh.ghosts(U)));
      measure =
          workspace.stencil(
              both,
              () ->
                  List.of(
                      List.of(
                          Statement.result(
                              "size", coarseU.here().normInf(coarse.mesh().unknowns())))));
    }

    private static List<List<Statement>> restrictCoefficients(Equation coarse, Transfer transfer) {
      List<List<Statement>> groups = new ArrayList<>();
      if (coarse.coefficients().contains(A)) {
        groups.add(List.of(transfer.restrict(A, A)));
        groups.add(coarse.mesh().ghosts(Transfer.coarse(A)));
      }
      if (coarse.problem().diffusion instanceof Coefficient.Varying) {
        coarse.coupled().forEach(d -> groups.add(transfer.restrictFaces(d)));
      }
      return groups;
    }

    @Override
    public void cycle(Cycles cycles) {
      sweep.get().step(cycles.before);
      restrictResidual.get().step();
      nextSolution.fill(0);
      next.cycle(cycles);
      interpolate.get().step();
      sweep.get().step(cycles.after);
    }

    @Override
    public void full(Cycles cycles) {
      restrictProblem.get().step();
      next.full(cycles);
      interpolate.get().step();
      cycle(cycles);
    }

    @Override
    public double correction() {
      measure.get().step();
      return measure.get().result("size");
    }
  }
}
