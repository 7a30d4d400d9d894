package dev.clove.fdfd.eigen;

import dev.clove.fdfd.Complex;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * The LU factors of A − shift, by multifrontal nested dissection: a line cuts the plane in two,
 * each half is eliminated, and then the line. N unknowns take about N^1.5 operations.
 */
final class Factors {
  private static final int LEAF = 16;

  /**
   * One dense step of the elimination.
   *
   * @param unknowns those that it eliminates, and then the later ones that they couple to
   * @param order which equation each row of a pivot holds
   * @param rows L and U; the rows after the pivots keep only their part of L
   */
  private record Front(int[] unknowns, int[] order, Vector[] rows) {}

  /** What a front leaves to be added to the next. */
  private record Update(int[] unknowns, int pivots, Vector[] rows) {}

  private final PlanarMatrix matrix;
  private final Complex shift;
  private final int[][] neighbours;
  private final boolean[] eliminated;
  private final int[] slots;
  private final List<Front> fronts = new ArrayList<>();

  Factors(PlanarMatrix matrix, Complex shift) {
    this.matrix = matrix;
    this.shift = shift;
    neighbours = matrix.neighbours();
    eliminated = new boolean[matrix.size()];
    slots = new int[matrix.size()];
    Arrays.fill(slots, -1);
    dissect(IntStream.range(0, matrix.size()).toArray());
  }

  private Update dissect(int[] part) {
    if (part.length <= LEAF) {
      return eliminate(part, List.of());
    }
    var u = Arrays.stream(part).map(i -> matrix.place(i, 0)).summaryStatistics();
    var v = Arrays.stream(part).map(i -> matrix.place(i, 1)).summaryStatistics();
    int axis = u.getMax() - u.getMin() >= v.getMax() - v.getMin() ? 0 : 1;
    int middle = Math.floorDiv(axis == 0 ? u.getMin() + u.getMax() : v.getMin() + v.getMax(), 2);
    int[] far = select(part, i -> matrix.place(i, axis) > middle);
    int[] near = select(part, i -> matrix.place(i, axis) <= middle);
    Arrays.stream(far).forEach(i -> slots[i] = 0);
    int[] line = select(near, this::touchesMarked);
    int[] rest = select(near, i -> !touchesMarked(i));
    Arrays.stream(far).forEach(i -> slots[i] = -1);
    return eliminate(line, List.of(dissect(rest), dissect(far)));
  }

  private static int[] select(int[] part, IntPredicate test) {
    return Arrays.stream(part).filter(test).toArray();
  }

  private boolean touchesMarked(int unknown) {
    for (int other : neighbours[unknown]) {
      if (slots[other] >= 0) {
        return true;
      }
    }
    return false;
  }

  private Update eliminate(int[] pivots, List<Update> updates) {
    List<Integer> met = new ArrayList<>();
    meet(pivots, met);
    Arrays.stream(pivots).forEach(i -> meet(neighbours[i], met));
    updates.forEach(update -> meet(update.unknowns, met));
    int[] unknowns = met.stream().mapToInt(Integer::intValue).toArray();
    Vector[] rows = assemble(unknowns, pivots.length, updates);
    Arrays.stream(unknowns).forEach(i -> slots[i] = -1);
    Arrays.stream(pivots).forEach(i -> eliminated[i] = true);
    int[] order = factorise(rows, pivots.length);
    Vector[] kept = new Vector[rows.length];
    Arrays.setAll(kept, i -> i < pivots.length ? rows[i] : rows[i].first(pivots.length));
    fronts.add(new Front(unknowns, order, kept));
    return new Update(unknowns, pivots.length, rows);
  }

  private void meet(int[] unknowns, List<Integer> met) {
    for (int i : unknowns) {
      if (!eliminated[i] && slots[i] < 0) {
        slots[i] = met.size();
        met.add(i);
      }
    }
  }

  /** The matrix's entries in the pivots' rows and columns, plus what the two halves left. */
  private Vector[] assemble(int[] unknowns, int pivots, List<Update> updates) {
    Vector[] rows = new Vector[unknowns.length];
    for (int i = 0; i < rows.length; i++) {
      rows[i] = new Vector(rows.length);
      PlanarMatrix.Row row = matrix.row(unknowns[i]);
      for (int entry = 0; entry < row.columns().length; entry++) {
        int slot = slots[row.columns()[entry]];
        if (slot >= 0 && Math.min(i, slot) < pivots) {
          rows[i].add(slot, row.values().get(entry));
        }
      }
      if (i < pivots) {
        rows[i].add(i, shift.times(-1));
      }
    }
    for (Update update : updates) {
      for (int i = update.pivots; i < update.unknowns.length; i++) {
        Vector row = rows[slots[update.unknowns[i]]];
        for (int j = update.pivots; j < update.unknowns.length; j++) {
          row.add(slots[update.unknowns[j]], update.rows[i].get(j));
        }
      }
    }
    return rows;
  }

  /** Gaussian elimination of the first columns, which exchanges rows among the pivots only. */
  private static int[] factorise(Vector[] rows, int pivots) {
    int[] order = IntStream.range(0, pivots).toArray();
    Complex[] inverses = new Complex[pivots];
    for (int k = 0; k < pivots; k++) {
      int best = k;
      for (int i = k + 1; i < pivots; i++) {
        best = size(rows[i], k) > size(rows[best], k) ? i : best;
      }
      Collections.swap(Arrays.asList(rows), k, best);
      int equation = order[best];
      order[best] = order[k];
      order[k] = equation;
      inverses[k] = Complex.ONE.dividedBy(rows[k].get(k));
      for (int i = k + 1; i < pivots; i++) {
        reduce(rows[i], rows[k], k, inverses[k]);
      }
    }
    for (int i = pivots; i < rows.length; i++) {
      for (int k = 0; k < pivots; k++) {
        reduce(rows[i], rows[k], k, inverses[k]);
      }
    }
    return order;
  }

  private static double size(Vector row, int column) {
    return Math.abs(row.re()[column]) + Math.abs(row.im()[column]);
  }

  private static void reduce(Vector row, Vector pivot, int column, Complex inverse) {
    if (size(row, column) != 0) {
      Complex factor = row.get(column).times(inverse);
      row.set(column, factor);
      row.subtract(factor, pivot, column + 1);
    }
  }

  /** (A − shift)⁻¹ b. */
  Vector solve(Vector b) {
    Vector x = b.first(b.length());
    for (Front front : fronts) {
      int pivots = front.order.length;
      var y = new Vector(pivots);
      for (int i = 0; i < pivots; i++) {
        y.set(i, x.get(front.unknowns[front.order[i]]).minus(front.rows[i].dot(y, 0, i)));
      }
      for (int i = 0; i < front.unknowns.length; i++) {
        int unknown = front.unknowns[i];
        x.set(
            unknown, i < pivots ? y.get(i) : x.get(unknown).minus(front.rows[i].dot(y, 0, pivots)));
      }
    }
    for (Front front : fronts.reversed()) {
      var y = new Vector(front.unknowns.length);
      for (int i = y.length() - 1; i >= 0; i--) {
        Complex value = x.get(front.unknowns[i]);
        if (i < front.order.length) {
          value =
              value.minus(front.rows[i].dot(y, i + 1, y.length())).dividedBy(front.rows[i].get(i));
          x.set(front.unknowns[i], value);
        }
        y.set(i, value);
      }
    }
    return x;
  }
}
