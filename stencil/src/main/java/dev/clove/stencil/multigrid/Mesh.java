package dev.clove.stencil.multigrid;

import dev.clove.stencil.Domain;
import dev.clove.stencil.Expr;
import dev.clove.stencil.Field;
import dev.clove.stencil.Statement;
import dev.clove.stencil.multigrid.Axis.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The nodes of one level, and the domains and boundary statements on them. */
record Mesh(List<Axis> axes) {
  /**
   * Conjugate gradients solve the coarsest level, in a number of steps that grows with its side.
   */
  private static final int LONGEST_COARSEST = 128;

  static final String UNKNOWNS = "1:-1";

  int rank() {
    return axes.size();
  }

  Axis axis(int d) {
    return axes.get(d);
  }

  long[] shape() {
    return axes.stream().mapToLong(Axis::extent).toArray();
  }

  boolean hasOneUnknown() {
    return axes.stream().allMatch(axis -> axis.unknowns() == 1);
  }

  /**
   * This mesh and the coarser ones. A point smoother works only along the axes of the finest
   * spacing, so only those are halved.
   */
  List<Mesh> hierarchy() {
    List<Mesh> meshes = new ArrayList<>(List.of(this));
    while (!meshes.getLast().hasOneUnknown()) {
      List<Axis> fine = meshes.getLast().axes();
      List<Axis> open = fine.stream().filter(axis -> axis.unknowns() > 1).toList();
      double finest = open.stream().mapToDouble(Axis::spacing).min().orElseThrow();
      List<Axis> halved =
          open.stream().filter(axis -> axis.spacing() <= Math.sqrt(2) * finest).toList();
      if (halved.stream().anyMatch(axis -> axis.intervals() % 2 == 1)) {
        break;
      }
      meshes.add(
          new Mesh(
              fine.stream().map(axis -> halved.contains(axis) ? axis.halved() : axis).toList()));
    }
    Mesh coarsest = meshes.getLast();
    if (coarsest.axes().stream().anyMatch(axis -> axis.intervals() > LONGEST_COARSEST)) {
      throw new IllegalArgumentException(
          ("%s intervals cannot be coarsened beyond %s, where an odd number would have to be halved,"
                  + " and the coarsest grid may have at most %s on an axis;"
                  + " choose numbers with more factors of 2, such as %s")
              .formatted(this, coarsest, LONGEST_COARSEST, rounded()));
    }
    return meshes;
  }

  /** The nearest sizes that halve often enough for the longest axis. */
  private String rounded() {
    long longest = axes.stream().mapToLong(Axis::intervals).max().orElseThrow();
    long unit = Long.highestOneBit(longest) / 16;
    return axes.stream()
        .map(
            axis -> {
              long step = Math.min(unit, Long.highestOneBit(axis.intervals()));
              return Long.toString((axis.intervals() + step / 2) / step * step);
            })
        .collect(Collectors.joining(" x "));
  }

  Domain box(IntFunction<String> slice) {
    return Domain.parse(
        IntStream.range(0, rank()).mapToObj(slice).collect(Collectors.joining(", ")));
  }

  /** A slice on one axis, and another on the rest. */
  Domain box(int d, String along, String across) {
    return box(e -> e == d ? along : across);
  }

  Domain unknowns() {
    return Domain.interior(rank(), 1);
  }

  /** The unknowns and the Dirichlet nodes. */
  Domain nodes() {
    return box(d -> axis(d).first() + ":" + (axis(d).last() + 1));
  }

  /** Colour 0 has the nodes whose numbers add up to an even one, as those of the next level do. */
  Domain colour(int colour) {
    long firstUnknown = axes.stream().filter(axis -> axis.first() == 0).count();
    return unknowns().colour((int) ((colour + firstUnknown) % 2));
  }

  Expr[] subscripts(IntFunction<Expr> subscript) {
    return IntStream.range(0, rank()).mapToObj(subscript).toArray(Expr[]::new);
  }

  /** The cell that lies {@code by} further along an axis. */
  Expr beside(Field field, int d, int by) {
    return field.shifted(IntStream.range(0, rank()).map(e -> e == d ? by : 0).toArray());
  }

  /** The share of a whole cell that belongs to an unknown. The operator is symmetric under it. */
  private Expr volume() {
    Expr volume = Expr.of(1);
    for (int d = 0; d < rank(); d++) {
      Axis axis = axis(d);
      if (axis.low() == Kind.NEUMANN && !axis.isCollapsed()) {
        volume = volume.times(halfAt(d, axis.first()));
      }
      if (axis.high() == Kind.NEUMANN && !axis.isCollapsed()) {
        volume = volume.times(halfAt(d, axis.last()));
      }
    }
    return volume;
  }

  Expr dot(Expr one, Expr other) {
    return volume().times(one).times(other).sum(unknowns());
  }

  private static Expr halfAt(int d, long index) {
    return Expr.where(Expr.index(d).equalTo(Expr.of((double) index)), Expr.of(0.5), Expr.of(1));
  }

  /**
   * Takes a field's mean into the result {@code mean} and from the field, with no Dirichlet face.
   */
  List<Statement> centre(Field field) {
    double cells =
        axes.stream()
            .mapToDouble(axis -> (double) Math.max(1, axis.intervals()))
            .reduce(1, (a, b) -> a * b);
    return List.of(
        Statement.result("mean", volume().times(field.here()).sum(unknowns()).dividedBy(cells)),
        field.assign(unknowns(), field.here().minus(Expr.scalar("mean"))));
  }

  /**
   * Fills the ghosts of a field of nodes. One axis follows another, which gets the corners right.
   */
  List<Statement> ghosts(Field field) {
    return IntStream.range(0, rank()).boxed().flatMap(d -> ghosts(field, d).stream()).toList();
  }

  /** The mirror of a Neumann end is the node on it, not a face between cells as in a Boundary. */
  List<Statement> ghosts(Field field, int d) {
    Axis axis = axis(d);
    List<Statement> copies = new ArrayList<>();
    if (axis.low() != Kind.DIRICHLET && !axis.isCollapsed()) {
      copies.add(copy(field, d, 0, axis.low() == Kind.NEUMANN ? 2 : -2));
    }
    if (axis.high() != Kind.DIRICHLET && !axis.isCollapsed()) {
      copies.add(copy(field, d, -1, axis.high() == Kind.NEUMANN ? -3 : 1));
    }
    return copies;
  }

  /** Fills the ghosts of a field whose cells lie just below their nodes along an axis. */
  List<Statement> faceGhosts(Field field, int d) {
    List<Statement> copies = new ArrayList<>();
    if (axis(d).low() != Kind.DIRICHLET) {
      copies.add(copy(field, d, 1, axis(d).low() == Kind.NEUMANN ? 2 : -1));
    }
    if (axis(d).high() == Kind.NEUMANN) {
      copies.add(copy(field, d, -1, -2));
    }
    IntStream.range(0, rank()).filter(e -> e != d).forEach(e -> copies.addAll(ghosts(field, e)));
    return copies;
  }

  private Statement copy(Field field, int d, int to, int from) {
    return field.assign(
        box(d, Integer.toString(to), ":"),
        field.at(subscripts(e -> e == d ? Expr.of(from) : Expr.index(e))));
  }

  @Override
  public String toString() {
    return axes.stream()
        .map(axis -> Long.toString(Math.max(1, axis.intervals())))
        .collect(Collectors.joining(" x "));
  }
}
