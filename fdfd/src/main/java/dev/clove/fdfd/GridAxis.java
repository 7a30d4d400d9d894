package dev.clove.fdfd;

import dev.clove.formats.HostArray;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * One axis of a Yee grid. It wraps around, so an axis of one cell has no derivative unless it has a
 * Bloch phase.
 *
 * @param widthsE for each i, the distance from i to i + 1, over which the curl of E is taken
 * @param widthsH for each i, the distance from i − ½ to i + ½, over which the curl of H is taken
 * @param bloch kL, where E(x + L) = E(x) exp(−ikL) over the axis' length L
 */
public record GridAxis(List<Complex> widthsE, List<Complex> widthsH, double bloch) {
  /** Checks and copies the widths. */
  public GridAxis {
    widthsE = List.copyOf(widthsE);
    widthsH = List.copyOf(widthsH);
    if (widthsE.isEmpty() || widthsE.size() != widthsH.size()) {
      throw new IllegalArgumentException(
          "an axis needs as many widths for E as for H, and at least one, not %s and %s"
              .formatted(widthsE.size(), widthsH.size()));
    }
    for (int i = 0; i < widthsE.size(); i++) {
      for (Complex width : List.of(widthsE.get(i), widthsH.get(i))) {
        if (!isWidth(width)) {
          throw new IllegalArgumentException(
              "cell %s has the width %s, but its real part must be positive and both parts finite"
                  .formatted(i, width));
        }
      }
    }
    if (!Double.isFinite(bloch)) {
      throw new IllegalArgumentException("the Bloch phase must be finite, not " + bloch);
    }
  }

  /** A periodic axis of equal cells. */
  public static GridAxis uniform(int cells, double width) {
    return of(IntStream.range(0, cells).mapToDouble(_ -> width).toArray());
  }

  /** A periodic axis whose cells have these widths. Those for H are the means of neighbours. */
  public static GridAxis of(double... widths) {
    int cells = widths.length;
    return new GridAxis(
        Arrays.stream(widths).mapToObj(Complex::of).toList(),
        IntStream.range(0, cells)
            .mapToObj(i -> Complex.of((widths[Math.floorMod(i - 1, cells)] + widths[i]) / 2))
            .toList(),
        0);
  }

  /** A periodic axis from real or complex arrays of widths, which may already hold a PML. */
  public static GridAxis of(HostArray widthsE, HostArray widthsH) {
    return new GridAxis(list(widthsE), list(widthsH), 0);
  }

  /** The number of cells. */
  public int cells() {
    return widthsE.size();
  }

  /** The distance from i to i + 1. */
  public Complex widthE(int i) {
    return widthsE.get(i);
  }

  /** The distance from i − ½ to i + ½. */
  public Complex widthH(int i) {
    return widthsH.get(i);
  }

  /** This axis with the Bloch phase kL. A positive one belongs to a wave that travels up it. */
  public GridAxis withBloch(double phase) {
    return new GridAxis(widthsE, widthsH, phase);
  }

  /** This axis with the cells at both ends turned into a layer for the real frequency ω. */
  public GridAxis withPml(Pml pml, double omega) {
    return withPml(pml, pml, omega);
  }

  /** This axis with its first and last cells turned into layers for the real frequency ω. */
  public GridAxis withPml(Pml low, Pml high, double omega) {
    Checks.positive("the frequency of a PML", omega);
    int cells = cells();
    if ((long) low.cells() + high.cells() >= cells) {
      throw new IllegalArgumentException(
          "PMLs of %s and %s cells leave nothing of an axis of %s"
              .formatted(low.cells(), high.cells(), cells));
    }
    double[] edges = new double[cells + 1];
    for (int i = 0; i < cells; i++) {
      edges[i + 1] = edges[i] + widthE(i).re();
    }
    double lowFace = edges[low.cells()];
    double highFace = edges[cells - high.cells()];
    List<List<Complex>> stretched = List.of(new ArrayList<>(), new ArrayList<>());
    for (int half = 0; half < 2 * cells; half++) {
      int i = half / 2;
      double at = half % 2 == 0 ? edges[i] : (edges[i] + edges[i + 1]) / 2;
      stretched
          .get(half % 2)
          .add(
              (half % 2 == 0 ? widthH(i) : widthE(i))
                  .times(low.stretch(lowFace - at, lowFace, omega))
                  .times(high.stretch(at - highFace, edges[cells] - highFace, omega)));
    }
    return new GridAxis(stretched.get(1), stretched.get(0), bloch);
  }

  /** Whether a field can change along it. */
  boolean varies() {
    return cells() > 1 || bloch != 0;
  }

  static boolean isWidth(Complex width) {
    return width.isFinite() && width.re() > 0;
  }

  private static List<Complex> list(HostArray widths) {
    if (widths.shape().length != 1) {
      throw new IllegalArgumentException("widths must be an array of one axis, not " + widths);
    }
    return LongStream.range(0, widths.length()).mapToObj(i -> Complex.at(widths, i)).toList();
  }
}
