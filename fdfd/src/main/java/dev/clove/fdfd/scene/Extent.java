package dev.clove.fdfd.scene;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * The grid along one axis.
 *
 * @param range what is simulated; absorbing layers lie outside it
 * @param step the widest cell; cells shrink until a whole number of them fits
 * @param low what lies below the range
 * @param high what lies above it
 * @param pmlCells the thickness of each absorbing layer
 * @param blochPhase how far the field lags after one period, in degrees
 * @param refinements stretches of finer cells, from which the cells grow gradually
 */
public record Extent(
    Span range,
    double step,
    Boundary low,
    Boundary high,
    int pmlCells,
    double blochPhase,
    List<Refinement> refinements)
    implements Serializable {
  private static final int DEFAULT_PML_CELLS = 10;
  private static final int MAX_PML_CELLS = 1000;

  /** A stretch with cells no wider than {@code step}, and a grid line at each end. */
  public record Refinement(Span range, double step) implements Serializable {
    /** Refuses a step that is not positive. */
    public Refinement {
      Checks.positive("step", step);
    }
  }

  /** Refuses what no grid could be made of. */
  public Extent {
    Checks.finite("the grid's range", range.to() - range.from());
    Checks.positive("step", step);
    Checks.finite("the Bloch phase", blochPhase);
    Checks.that(
        (low == Boundary.PERIODIC) == (high == Boundary.PERIODIC),
        "an axis is periodic at both ends or at neither");
    Checks.that(blochPhase == 0 || low == Boundary.PERIODIC, "a Bloch phase needs a periodic axis");
    Checks.that(
        pmlCells >= 1 && pmlCells <= MAX_PML_CELLS,
        "a PML has 1 to %s cells, not %s".formatted(MAX_PML_CELLS, pmlCells));
    refinements = List.copyOf(refinements);
    for (Refinement fine : refinements) {
      Checks.that(
          range.contains(fine.range.from()) && range.contains(fine.range.to()),
          "the refinement from %s leaves the grid, which runs from %s"
              .formatted(fine.range, range));
    }
  }

  /** Even cells, with ten cells of PML beyond each end. */
  public static Extent of(double from, double to, double step) {
    return new Extent(
        new Span(from, to), step, Boundary.PML, Boundary.PML, DEFAULT_PML_CELLS, 0, List.of());
  }

  /** The same with one boundary at both ends. */
  public Extent withBoundary(Boundary both) {
    return withBoundary(both, both);
  }

  /** The same with other boundaries. */
  public Extent withBoundary(Boundary atLow, Boundary atHigh) {
    return new Extent(range, step, atLow, atHigh, pmlCells, blochPhase, refinements);
  }

  /** The same with a PML of another thickness. */
  public Extent withPmlCells(int cells) {
    return new Extent(range, step, low, high, cells, blochPhase, refinements);
  }

  /** The same periodic axis with a Bloch phase. */
  public Extent withBlochPhase(double degrees) {
    return new Extent(range, step, low, high, pmlCells, degrees, refinements);
  }

  /** The same with finer cells in one more stretch. */
  public Extent refined(double from, double to, double fineStep) {
    List<Refinement> more = new ArrayList<>(refinements);
    more.add(new Refinement(new Span(from, to), fineStep));
    return new Extent(range, step, low, high, pmlCells, blochPhase, more);
  }
}
