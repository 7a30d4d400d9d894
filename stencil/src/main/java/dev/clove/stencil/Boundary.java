package dev.clove.stencil;

import dev.clove.stencil.model.Condition;
import dev.clove.stencil.model.Ends;
import java.io.Serializable;

/**
 * What the ghost cells at both ends of an axis hold. They are the outermost cells of the grid
 * itself: as many as the stencil's reads reach beyond their points, and at least one. It is
 * immutable.
 */
public final class Boundary implements Serializable {
  private static final long serialVersionUID = 1;

  /** The model. */
  final Ends ends;

  private Boundary(Ends ends) {
    this.ends = ends;
  }

  /** Copies of the inner cells at the other end: {@code u[0] = u[-2]}. */
  public static Boundary periodic() {
    return new Boundary(Ends.both(Condition.of(Condition.Kind.PERIODIC)));
  }

  /** Mirror images of the inner cells, so that nothing flows out: {@code u[0] = u[1]}. */
  public static Boundary neumann() {
    return new Boundary(Ends.both(Condition.of(Condition.Kind.NEUMANN)));
  }

  /** A formula in the indices, scalars, and grids that have no boundary. */
  public static Boundary dirichlet(Expr value) {
    return new Boundary(Ends.both(new Condition(Condition.Kind.DIRICHLET, value.term, 0)));
  }

  /**
   * One boundary at an axis's index 0, and another at its last index.
   *
   * @throws IllegalArgumentException if only one is periodic, or they state different widths
   */
  public static Boundary ends(Boundary low, Boundary high) {
    return new Boundary(new Ends(low.ends.low(), high.ends.high()));
  }

  /** This boundary with a given number of ghost cells at each end. */
  public Boundary withWidth(int cells) {
    if (cells < 1) {
      throw new IllegalArgumentException("a boundary cannot be " + cells + " cells wide");
    }
    return new Boundary(new Ends(ends.low().withWidth(cells), ends.high().withWidth(cells)));
  }
}
