package dev.clove.stencil.multigrid;

import dev.clove.stencil.Expr;
import dev.clove.stencil.Field;
import dev.clove.stencil.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The 3-, 5- or 7-point discretisation of a problem on one mesh, as formulas. */
record Equation(Problem problem, Mesh mesh) {
  static final Field U = new Field("u");
  static final Field F = new Field("f");
  static final Field R = new Field("r");
  static final Field A = new Field("a");

  /** The values of b between each node and the one below it on an axis. */
  static Field faces(int d) {
    return new Field("b" + d);
  }

  /** The axes along which something flows. */
  List<Integer> coupled() {
    return IntStream.range(0, mesh.rank())
        .filter(d -> !mesh.axis(d).isCollapsed())
        .boxed()
        .toList();
  }

  /** The fields that vary over the mesh and belong to the operator. */
  List<Field> coefficients() {
    List<Field> fields = new ArrayList<>();
    if (problem.reaction instanceof Coefficient.Varying) {
      fields.add(A);
    }
    if (problem.diffusion instanceof Coefficient.Varying) {
      coupled().forEach(d -> fields.add(faces(d)));
    }
    return fields;
  }

  private Expr reaction() {
    return problem.reaction instanceof Coefficient.Uniform(double a) ? Expr.of(a) : A.here();
  }

  /** Adds up, over the axes, b / h² times a value on either side. */
  private Expr plusCouplings(Expr start, Neighbour value) {
    Expr sum = start;
    for (int d : coupled()) {
      double scale = 1 / Math.pow(mesh.axis(d).spacing(), 2);
      sum =
          sum.plus(
              problem.diffusion instanceof Coefficient.Uniform(double b)
                  ? value.at(d, -1).plus(value.at(d, 1)).times(b * scale)
                  : faces(d)
                      .here()
                      .times(value.at(d, -1))
                      .plus(mesh.beside(faces(d), d, 1).times(value.at(d, 1)))
                      .times(scale));
    }
    return sum;
  }

  private interface Neighbour {
    Expr at(int axis, int side);
  }

  Expr diagonal() {
    return plusCouplings(reaction(), (_, _) -> Expr.of(1));
  }

  /** The operator, from differences of neighbours, which lose nothing to rounding. */
  Expr applied(Field field) {
    return plusCouplings(
        reaction().times(field.here()),
        (d, side) -> field.here().minus(mesh.beside(field, d, side)));
  }

  Expr residual(Field field) {
    return F.here().minus(applied(field));
  }

  /** One sweep of red-black Gauss-Seidel. */
  List<Statement> sweep() {
    Expr relaxed =
        plusCouplings(F.here(), (d, side) -> mesh.beside(U, d, side)).dividedBy(diagonal());
    List<Statement> statements = new ArrayList<>();
    for (int colour = 0; colour < 2; colour++) {
      statements.add(U.assign(mesh.colour(colour), relaxed));
      statements.addAll(mesh.ghosts(U));
    }
    return statements;
  }
}
