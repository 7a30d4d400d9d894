package dev.clove.stencil.multigrid;

import static dev.clove.stencil.multigrid.Equation.U;

import dev.clove.stencil.Expr;
import dev.clove.stencil.Field;
import dev.clove.stencil.Statement;
import dev.clove.stencil.Weights;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The statements between a mesh and the next, which has some of its axes halved. */
record Transfer(Mesh fine, Mesh coarse) {
  static final String COARSE = "coarse_";

  static Field coarse(Field field) {
    return new Field(COARSE + field.name());
  }

  private boolean halves(int d) {
    return fine.axis(d).intervals() != coarse.axis(d).intervals();
  }

  /** The fine index of the current coarse node. A collapsed axis has it in the middle. */
  private Expr[] centre() {
    return fine.subscripts(
        d ->
            halves(d)
                ? Expr.index(d)
                    .times(2)
                    .minus(coarse.axis(d).isCollapsed() ? 0 : fine.axis(d).first())
                : Expr.index(d));
  }

  /** Full weighting, of a field whose ghosts are filled. */
  Statement restrict(Field from, Field to) {
    return coarse(to).assign(coarse.unknowns(), fullWeighting(-1, 0).apply(from, centre()));
  }

  /**
   * The weights 1/4, 1/2, 1/4 on each halved axis but {@code along}, where they lie at an offset.
   */
  private Weights fullWeighting(int along, int offset) {
    Weights weights = Weights.sparse();
    for (int cell = 0; cell < Math.powExact(3, fine.rank()); cell++) {
      int[] offsets = new int[fine.rank()];
      double weight = 1;
      for (int d = 0; d < fine.rank(); d++) {
        int step = cell / Math.powExact(3, d) % 3 - 1;
        offsets[d] = d == along ? offset : step;
        weight *= d != along && halves(d) ? 0.5 / (1 + step * step) : 1 - step * step;
      }
      weights = weight == 0 ? weights : weights.with(weight, offsets);
    }
    return weights;
  }

  /**
   * Plain means, as a Galerkin product has. A harmonic mean along the axis would be softer than the
   * linear interpolant is, and its corrections overshoot where b jumps.
   */
  List<Statement> restrictFaces(int d) {
    Field faces = Equation.faces(d);
    Expr upper = fullWeighting(d, 0).apply(faces, centre());
    Expr value =
        halves(d) ? fullWeighting(d, -1).apply(faces, centre()).plus(upper).times(0.5) : upper;
    Axis axis = coarse.axis(d);
    String between = (axis.first() + 1) + ":" + (axis.last() + 1);
    return Stream.concat(
            Stream.of(coarse(faces).assign(coarse.box(d, between, Mesh.UNKNOWNS), value)),
            coarse.faceGhosts(coarse(faces), d).stream())
        .toList();
  }

  /** Hands the Dirichlet values down, with whatever lies between them. */
  Statement inject() {
    return coarse(U).assign(coarse.nodes(), U.at(centre()));
  }

  /**
   * Adds the linear interpolant: a statement for each way that a node can lie between coarse ones.
   */
  List<Statement> interpolate() {
    List<Statement> statements = new ArrayList<>();
    for (int corner = 0; corner < 1 << fine.rank(); corner++) {
      int skips = corner;
      if (IntStream.range(0, fine.rank()).allMatch(d -> isStrided(d) || start(skips, d) == 1)) {
        statements.add(
            U.assign(
                fine.box(d -> isStrided(d) ? start(skips, d) + ":-1:2" : Mesh.UNKNOWNS),
                U.here().plus(interpolant(skips))));
      }
    }
    return statements;
  }

  private boolean isStrided(int d) {
    return halves(d) && !coarse.axis(d).isCollapsed();
  }

  private static int start(int skips, int d) {
    return 1 + ((skips >> d) & 1);
  }

  private Expr interpolant(int skips) {
    int between = 0;
    for (int d = 0; d < fine.rank(); d++) {
      between |= isStrided(d) && (start(skips, d) - fine.axis(d).first()) % 2 == 1 ? 1 << d : 0;
    }
    Weights weights = Weights.sparse();
    for (int corner = 0; corner < 1 << fine.rank(); corner++) {
      int bits = corner;
      if ((corner & ~between) == 0) {
        weights =
            weights.with(
                1.0 / (1 << Integer.bitCount(between)),
                IntStream.range(0, fine.rank()).map(d -> (bits >> d) & 1).toArray());
      }
    }
    return weights.apply(
        coarse(U),
        fine.subscripts(
            d ->
                isStrided(d)
                    ? Expr.index(d).plus(fine.axis(d).first()).dividedBy(2)
                    : halves(d) ? Expr.of(1) : Expr.index(d)));
  }
}
