package dev.clove.fdfd.yee;

import dev.clove.fdfd.Complex;
import java.util.Arrays;

/**
 * The grid's own exp(−iKx) along one axis: values on nodes and in cells whose differences are
 * exactly −iK times each other, however uneven the cells are. Its phase runs a little faster than
 * K.
 */
final class Wave {
  private static final int MARGIN = 3;

  private final int low;
  private final Complex[] onNodes;
  private final Complex[] inCells;

  private Wave(int from, int to) {
    low = from - MARGIN;
    onNodes = new Complex[to - from + 2 * MARGIN + 1];
    inCells = new Complex[onNodes.length];
  }

  /** Whether cells of this width can carry the wave at all. */
  static boolean fits(double wavenumber, double width) {
    return Math.abs(wavenumber) * width < 2;
  }

  /** The wave around the nodes {@code from} to {@code to}, with no phase at {@code origin}. */
  static Wave marching(Ruler ruler, Complex wavenumber, int from, int to, double origin) {
    var wave = new Wave(from, to);
    Complex slope = wavenumber.times(new Complex(0, -1));
    double width = ruler.width(from);
    Complex sine = slope.times(width / 2);
    Complex halfStep = Complex.ONE.plus(sine.times(sine)).sqrt().plus(sine);
    double halfSteps = 2 * (ruler.node(from) - origin) / width;
    Complex[] nodes = wave.onNodes;
    Complex[] cells = wave.inCells;
    nodes[MARGIN] =
        Complex.polar(
            Math.pow(halfStep.abs(), halfSteps),
            halfSteps * Math.atan2(halfStep.im(), halfStep.re()));
    cells[MARGIN] = nodes[MARGIN].times(halfStep);
    for (int i = MARGIN + 1; i < nodes.length; i++) {
      nodes[i] = nodes[i - 1].plus(slope.times(cells[i - 1]).times(ruler.width(wave.low + i - 1)));
      cells[i] = cells[i - 1].plus(slope.times(nodes[i]).times(ruler.dual(wave.low + i)));
    }
    for (int i = MARGIN - 1; i >= 0; i--) {
      cells[i] = cells[i + 1].minus(slope.times(nodes[i + 1]).times(ruler.dual(wave.low + i + 1)));
      nodes[i] = nodes[i + 1].minus(slope.times(cells[i]).times(ruler.width(wave.low + i)));
    }
    return wave;
  }

  /** The true exp(−ikx) over a periodic axis, so that the Bloch phase is exact. */
  static Wave sampled(Ruler ruler, double wavenumber) {
    var wave = new Wave(ruler.first(), ruler.last());
    Arrays.setAll(wave.onNodes, i -> Complex.polar(1, -wavenumber * ruler.node(wave.low + i)));
    Arrays.setAll(wave.inCells, i -> Complex.polar(1, -wavenumber * ruler.centre(wave.low + i)));
    return wave;
  }

  Complex at(int index, boolean inCell) {
    return (inCell ? inCells : onNodes)[index - low];
  }
}
