package dev.clove.fdfd.yee;

import dev.clove.fdfd.Complex;
import dev.clove.fdfd.GridAxis;
import dev.clove.fdfd.Pml;
import dev.clove.fdfd.internal.Lengths;
import dev.clove.fdfd.scene.Boundary;
import dev.clove.fdfd.scene.Extent;
import dev.clove.fdfd.scene.SceneException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The cells along one axis: the range, with any PML outside it. Indices wrap.
 *
 * <p>Both kinds of wall lie on nodes, so that a mirrored scene gives exactly half of the whole one.
 * For a magnetic wall the axis gains a last cell of no width, the gap, in which H is zero.
 */
public final class Ruler {
  private static final int MOST_CELLS = 1_000_000;

  /** Away from a refinement, each cell is about this share wider than the one before. */
  private static final double GROWTH = 0.15;

  private static final double USUAL_PML_CELLS = 10;
  private static final int SUBSTEPS = 16;
  private static final double ROUNDING = 1e-7;

  private final Extent extent;
  private final boolean flat;
  private final double[] nodes;
  private final int first;
  private final int last;
  private final int count;

  /** The one cell of an axis along which nothing changes. Its width is the unit of length. */
  static Ruler flat() {
    return new Ruler(Extent.of(-0.5, 0.5, 1).withBoundary(Boundary.PERIODIC), true);
  }

  static Ruler of(Extent extent) {
    return new Ruler(extent, false);
  }

  private Ruler(Extent extent, boolean flat) {
    this.extent = extent;
    this.flat = flat;
    double[] inner = divide(extent);
    int cells = inner.length - 1;
    first = extent.low() == Boundary.PML ? extent.pmlCells() : 0;
    last = first + cells;
    nodes = new double[last + 1 + (extent.high() == Boundary.PML ? extent.pmlCells() : 0)];
    Arrays.setAll(
        nodes,
        i ->
            i < first
                ? inner[0] - (first - i) * (inner[1] - inner[0])
                : i > last
                    ? inner[cells] + (i - last) * (inner[cells] - inner[cells - 1])
                    : inner[i - first]);
    count = nodes.length - (hasGap() ? 0 : 1);
  }

  /** Nodes at both ends of the range and of each refinement, and evenly in cells between them. */
  private static double[] divide(Extent extent) {
    double[] ends =
        Stream.concat(
                Stream.of(extent.range()),
                extent.refinements().stream().map(Extent.Refinement::range))
            .flatMapToDouble(span -> DoubleStream.of(span.from() + 0.0, span.to() + 0.0))
            .sorted()
            .distinct()
            .toArray();
    DoubleStream.Builder nodes = DoubleStream.builder().add(ends[0]);
    for (int i = 1; i < ends.length; i++) {
      divide(extent, ends[i - 1], ends[i], nodes);
    }
    return nodes.build().toArray();
  }

  /** Between two such nodes the step is concave, so three equal values show that it is constant. */
  private static void divide(Extent extent, double from, double to, DoubleStream.Builder nodes) {
    boolean even =
        DoubleStream.of(from, (from + to) / 2, to).map(at -> step(extent, at)).distinct().count()
            == 1;
    double cells = even ? (to - from) / step(extent, from) : 0;
    List<Double> marks = new ArrayList<>(List.of(from));
    while (!even && marks.getLast() < to && cells <= MOST_CELLS) {
      double at = marks.getLast();
      double substep = step(extent, at + step(extent, at) / SUBSTEPS / 2) / SUBSTEPS;
      cells += Math.min(1, (to - at) / substep) / SUBSTEPS;
      marks.add(at + substep);
    }
    if (cells > MOST_CELLS) {
      throw new SceneException(
          extent,
          "cells of %s from %s are more than %s along one axis, and need too much memory; check the units"
              .formatted(Lengths.show(step(extent, from)), extent.range(), MOST_CELLS));
    }
    int whole = (int) Math.max(1, Math.ceil(cells * (1 - ROUNDING)));
    for (int i = 1; i < whole; i++) {
      double mark = cells * SUBSTEPS * i / whole;
      int below = (int) mark;
      nodes.add(
          even
              ? from + (to - from) * i / whole
              : marks.get(below) + (mark - below) * (marks.get(below + 1) - marks.get(below)));
    }
    nodes.add(to);
  }

  private static double step(Extent extent, double at) {
    double step = extent.step();
    for (Extent.Refinement fine : extent.refinements()) {
      double distance = Math.max(0, Math.max(fine.range().from() - at, at - fine.range().to()));
      step = Math.min(step, fine.step() + GROWTH * distance);
    }
    return step;
  }

  public Extent extent() {
    return extent;
  }

  public boolean isFlat() {
    return flat;
  }

  public boolean isPeriodic() {
    return extent.low() == Boundary.PERIODIC;
  }

  boolean hasGap() {
    return extent.low() == Boundary.PMC || extent.high() == Boundary.PMC;
  }

  /** The length of the solver's arrays. */
  public int count() {
    return count;
  }

  /** The node at which the range starts. */
  public int first() {
    return first;
  }

  /** The node at which the range ends. */
  public int last() {
    return last;
  }

  double length() {
    return nodes[last] - nodes[first];
  }

  int wrap(int i) {
    return Math.floorMod(i, count);
  }

  boolean isGap(int cell) {
    return wrap(cell) == nodes.length - 1;
  }

  /** Whether tangential E vanishes on a node: at an electric wall, or where a PML meets a wall. */
  boolean isElectricWall(int node) {
    if (isPeriodic() || (extent.low() == Boundary.PML && extent.high() == Boundary.PML)) {
      return false;
    }
    return (wrap(node) == 0 && extent.low() != Boundary.PMC)
        || (isGap(node) && extent.high() != Boundary.PMC);
  }

  /** The boundary that a node lies on, if it is an end of the range. */
  Optional<Boundary> boundaryAt(int node) {
    return node == first
        ? Optional.of(extent.low())
        : node == last ? Optional.of(extent.high()) : Optional.empty();
  }

  public double node(int i) {
    return nodes[wrap(i)] + Math.floorDiv(i, count) * (nodes[nodes.length - 1] - nodes[0]);
  }

  public double centre(int cell) {
    return node(cell) + width(cell) / 2;
  }

  double width(int cell) {
    return isGap(cell) ? 0 : nodes[wrap(cell) + 1] - nodes[wrap(cell)];
  }

  /** The distance between the centres of the cells beside a node. */
  double dual(int node) {
    return (width(node - 1) + width(node)) / 2;
  }

  /** The node of the range that is nearest to a coordinate. */
  public int nearest(double coordinate) {
    int found = Arrays.binarySearch(nodes, first, last + 1, coordinate);
    int above = Math.clamp(found >= 0 ? found : -found - 1, first + 1, last);
    // Halfway between two nodes, the one nearer to 0 keeps a symmetric scene symmetric.
    double lead =
        (coordinate - centre(above - 1))
            + (coordinate > 0 ? -ROUNDING : ROUNDING) * width(above - 1);
    return lead > 0 ? above : above - 1;
  }

  /**
   * The stretches, as pairs of ends, over which a material is averaged for a cell or for a node. In
   * a PML that is a point just within the range, so that whatever reaches it goes on.
   */
  double[] stretches(int i, boolean onNode) {
    if (flat) {
      return new double[] {0, 0};
    }
    if (onNode && i == 0 && isPeriodic()) {
      return new double[] {centre(last - 1), nodes[last], nodes[0], centre(0)};
    }
    double low = Math.max(nodes[first], onNode ? nodes[i] - width(i - 1) / 2 : nodes[i]);
    double high = Math.min(nodes[last], nodes[i] + width(i) / (onNode ? 2 : 1));
    return low < high ? new double[] {low, high} : point(i);
  }

  /** A cell's centre, as a stretch of no length. */
  double[] point(int cell) {
    double at =
        flat
            ? 0
            : Math.clamp(
                centre(cell),
                nodes[first] + ROUNDING * width(first),
                nodes[last] - ROUNDING * width(last - 1));
    return new double[] {at, at};
  }

  /** The axis as the solver takes it, with PMLs for waves in the given permittivities. */
  GridAxis forSolver(double omega, double lowEpsilon, double highEpsilon) {
    int cells = nodes.length - 1;
    GridAxis plain =
        new GridAxis(
            IntStream.range(0, cells).mapToObj(i -> Complex.of(width(i))).toList(),
            IntStream.range(0, cells).mapToObj(i -> Complex.of(dual(i))).toList(),
            0);
    GridAxis stretched =
        plain.withPml(pml(first, lowEpsilon), pml(cells - last, highEpsilon), omega);
    if (!hasGap()) {
      return stretched;
    }
    return new GridAxis(
        Stream.concat(stretched.widthsE().stream(), Stream.of(Complex.of(width(cells - 1))))
            .toList(),
        Stream.concat(stretched.widthsH().stream(), Stream.of(Complex.of(dual(cells)))).toList(),
        0);
  }

  /** Cells beyond the usual number absorb as much again, as waves near grazing need. */
  private static Pml pml(int cells, double epsilon) {
    Pml usual = Pml.of(cells);
    double depth = Math.max(1, cells / USUAL_PML_CELLS);
    return new Pml(cells, usual.order(), depth * usual.logReflection(), epsilon);
  }
}
