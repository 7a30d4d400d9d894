package dev.clove.stencil.multigrid;

import static dev.clove.stencil.multigrid.Equation.A;
import static dev.clove.stencil.multigrid.Equation.F;
import static dev.clove.stencil.multigrid.Equation.R;
import static dev.clove.stencil.multigrid.Equation.U;

import dev.clove.stencil.CompiledStencil;
import dev.clove.stencil.Domain;
import dev.clove.stencil.Expr;
import dev.clove.stencil.Field;
import dev.clove.stencil.Grid;
import dev.clove.stencil.Statement;
import dev.clove.stencil.multigrid.Axis.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Brings the caller's grids to the finest mesh and back. With only Dirichlet faces the mesh has no
 * ghosts, and the caller's u and f serve as they are.
 */
final class Finest {
  private static final Field GIVEN = new Field("given");
  private static final Field GIVEN_U = new Field("given_u");
  private static final Field GIVEN_F = new Field("given_f");

  private final Problem problem;
  private final Mesh mesh;
  private final boolean inPlace;
  private final Map<String, Grid> grids = new HashMap<>();
  private final boolean singular;
  private final Supplier<CompiledStencil> load;
  private final Supplier<CompiledStencil> store;

  Finest(Equation equation, Grid u, Grid f, Workspace workspace) {
    problem = equation.problem();
    mesh = equation.mesh();
    inPlace =
        f.type() == u.type()
            && mesh.axes().stream()
                .allMatch(axis -> axis.low() == Kind.DIRICHLET && axis.high() == Kind.DIRICHLET);
    grids.put(U.name(), inPlace ? u : workspace.grid(mesh));
    grids.put(F.name(), inPlace ? f : workspace.grid(mesh));
    grids.put(R.name(), workspace.grid(mesh));
    equation.coefficients().forEach(field -> grids.put(field.name(), workspace.grid(mesh)));
    try (Workspace once = workspace.temporary()) {
      double[] a = bring(problem.reaction, A, once);
      check("a", a, a[0] >= 0, "at least 0");
      double[] b = bring(problem.diffusion, R, once);
      check("b", b, b[0] > 0, "above 0");
      if (problem.diffusion instanceof Coefficient.Varying) {
        once.run(grids, equation.coupled().stream().map(this::facesFromNodes).toList());
      }
      singular = a[1] == 0 && mesh.axes().stream().noneMatch(Axis::hasDirichlet);
    }
    Map<String, Grid> bindings = new HashMap<>(grids);
    bindings.putAll(Map.of(GIVEN_U.name(), u, GIVEN_F.name(), f));
    for (Problem.Flux flux : problem.fluxes) {
      if (flux.value() instanceof Coefficient.Varying(Grid nodes)) {
        bindings.put(field(flux).name(), nodes);
      }
    }
    load = workspace.stencil(bindings, this::loading);
    store = workspace.stencil(bindings, this::storing);
  }

  Map<String, Grid> grids() {
    return grids;
  }

  /** Whether a constant can be added to any solution. */
  boolean isSingular() {
    return singular;
  }

  /** Copies a coefficient to a field if it varies, and returns its least and greatest values. */
  private double[] bring(Coefficient coefficient, Field field, Workspace once) {
    return switch (coefficient) {
      case Coefficient.Uniform(double value) -> new double[] {value, value};
      case Coefficient.Varying(Grid nodes) -> {
        Map<String, Grid> bindings = new HashMap<>(grids);
        bindings.put(GIVEN.name(), nodes);
        CompiledStencil copy =
            once.run(
                bindings,
                List.of(
                    List.of(field.assign(mesh.nodes(), given(GIVEN))),
                    mesh.ghosts(field),
                    List.of(
                        Statement.result("least", field.here().min(mesh.nodes())),
                        Statement.result("greatest", field.here().max(mesh.nodes())))));
        yield new double[] {copy.result("least"), copy.result("greatest")};
      }
    };
  }

  private static void check(String name, double[] range, boolean bounded, String bound) {
    if (!bounded || !Double.isFinite(range[1])) {
      throw new IllegalArgumentException(
          "%s must be finite and %s everywhere, but reaches %s"
              .formatted(name, bound, bounded ? range[1] : range[0]));
    }
  }

  /** From the values of b that r holds. */
  private List<Statement> facesFromNodes(int d) {
    Field faces = Equation.faces(d);
    List<Statement> statements = new ArrayList<>(mesh.faceGhosts(faces, d));
    statements.addFirst(
        faces.assign(
            mesh.box(d, "1:", Mesh.UNKNOWNS), harmonicMean(mesh.beside(R, d, -1), R.here())));
    return statements;
  }

  private static Expr harmonicMean(Expr one, Expr other) {
    return one.times(other.times(2).dividedBy(one.plus(other)));
  }

  private Expr given(Field field) {
    return field.shifted(mesh.axes().stream().mapToInt(axis -> -axis.first()).toArray());
  }

  private static Field field(Problem.Flux flux) {
    return new Field("flux_" + flux.axis() + "_" + flux.end());
  }

  private List<List<Statement>> loading() {
    return List.of(
        List.of(U.assign(mesh.nodes(), given(GIVEN_U)), F.assign(mesh.unknowns(), given(GIVEN_F))),
        problem.fluxes.stream()
            .filter(flux -> !flux.value().equals(Coefficient.ZERO))
            .map(this::asSource)
            .toList(),
        singular ? mesh.centre(F) : List.of(),
        mesh.ghosts(U));
  }

  /** What enters through a face is spread over the half cell behind it. */
  private Statement asSource(Problem.Flux flux) {
    Expr value =
        flux.value() instanceof Coefficient.Uniform(double uniform)
            ? Expr.of(uniform)
            : given(field(flux));
    return F.assign(
        mesh.box(flux.axis(), flux.end() == Problem.End.LOW ? "1" : "-2", Mesh.UNKNOWNS),
        F.here().plus(value.times(2 / mesh.axis(flux.axis()).spacing())));
  }

  private List<List<Statement>> storing() {
    return List.of(
        singular ? mesh.centre(U) : List.of(),
        mesh.ghosts(U),
        List.of(
            GIVEN_U.assign(
                Domain.all(), U.shifted(mesh.axes().stream().mapToInt(Axis::first).toArray()))));
  }

  /** Reads u, f and the fluxes, and returns the imbalance. */
  double load() {
    if (!inPlace) {
      load.get().step();
    }
    return singular ? load.get().result("mean") : 0;
  }

  void store() {
    if (!inPlace) {
      store.get().step();
    }
  }
}
