package dev.clove.fdfd;

import static dev.clove.BuildOption.define;

import dev.clove.BuildOption;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** What the kernels know of a grid's cells: a few tables for each axis. */
final class Metric {
  enum Table {
    /** Widths serve only as weights, and are in units of the axis' median. */
    WIDTH_E,
    WIDTH_H,
    INVERSE_E,
    INVERSE_H,
    NEGATIVE_INVERSE_E,
    NEGATIVE_INVERSE_H,
    ZERO,
    /** The factor that a field takes on through the cell's far face. */
    PHASE
  }

  private final YeeGrid grid;
  private final double[] units;

  Metric(YeeGrid grid) {
    this.grid = grid;
    units = IntStream.range(0, 3).mapToDouble(axis -> median(grid.axis(axis))).toArray();
  }

  static List<BuildOption> defines() {
    List<BuildOption> defines = new ArrayList<>(List.of(define("TABLES", Table.values().length)));
    for (Table table : Table.values()) {
      defines.add(define(table.name(), table.ordinal()));
    }
    return defines;
  }

  static long doubles(DeviceLayout layout) {
    return 2 * (DeviceLayout.MARGIN + 3L * Table.values().length * layout.span());
  }

  /**
   * The tables, without margins. Beyond an axis' end they are zero, so padding adds nothing to a
   * sum.
   */
  double[] tables(DeviceLayout layout) {
    double[] memory = new double[Math.toIntExact(doubles(layout) - 2 * DeviceLayout.MARGIN)];
    int span = layout.span();
    int start = 0;
    for (int axis : layout.order()) {
      int cells = grid.axis(axis).cells();
      for (Table table : Table.values()) {
        for (int i = -1; i < cells; i++) {
          layout.set(memory, start + i + 1, entry(table, axis, Math.floorMod(i, cells)));
        }
        start += span;
      }
    }
    return memory;
  }

  /** W, the volume that belongs to the component of E at a flat index. */
  Complex weight(long index) {
    long component = index / grid.cells();
    Complex product = Complex.ONE;
    long rest = index;
    for (int axis = 2; axis >= 0; axis--) {
      int cells = grid.axis(axis).cells();
      Table table = axis == component ? Table.WIDTH_E : Table.WIDTH_H;
      product = product.times(entry(table, axis, (int) (rest % cells)));
      rest /= cells;
    }
    return product;
  }

  /** The largest eigenvalue of the double curl, were all cells of the median size. */
  double curlNorm() {
    return IntStream.range(0, 3)
        .filter(axis -> grid.axis(axis).varies())
        .mapToDouble(axis -> 4 / (units[axis] * units[axis]))
        .sum();
  }

  private Complex entry(Table table, int number, int i) {
    GridAxis axis = grid.axis(number);
    return switch (table) {
      case WIDTH_E -> axis.widthE(i).times(1 / units[number]);
      case WIDTH_H -> axis.widthH(i).times(1 / units[number]);
      case INVERSE_E -> Complex.ONE.dividedBy(axis.widthE(i));
      case INVERSE_H -> Complex.ONE.dividedBy(axis.widthH(i));
      case NEGATIVE_INVERSE_E -> entry(Table.INVERSE_E, number, i).times(-1);
      case NEGATIVE_INVERSE_H -> entry(Table.INVERSE_H, number, i).times(-1);
      case ZERO -> Complex.ZERO;
      case PHASE -> i == axis.cells() - 1 ? Complex.polar(1, -axis.bloch()) : Complex.ONE;
    };
  }

  private static double median(GridAxis axis) {
    return axis.widthsE().stream().mapToDouble(Complex::re).sorted().toArray()[axis.cells() / 2];
  }
}
