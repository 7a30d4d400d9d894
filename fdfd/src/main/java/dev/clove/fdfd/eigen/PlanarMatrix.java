package dev.clove.fdfd.eigen;

import dev.clove.fdfd.Complex;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** A square sparse matrix whose unknowns lie on a plane, and couple only to those near them. */
public final class PlanarMatrix {
  /** The entries of a row. */
  record Row(int[] columns, Vector values) {}

  private final List<Row> rows = new ArrayList<>();
  private final List<int[]> places = new ArrayList<>();

  /** Adds the row of the next unknown, which lies at (u, v). */
  public void addRow(int u, int v, Map<Integer, Complex> entries) {
    int[] columns = entries.keySet().stream().mapToInt(Integer::intValue).toArray();
    var values = new Vector(columns.length);
    for (int i = 0; i < columns.length; i++) {
      values.set(i, entries.getOrDefault(columns[i], Complex.ZERO));
    }
    rows.add(new Row(columns, values));
    places.add(new int[] {u, v});
  }

  int size() {
    return rows.size();
  }

  Row row(int i) {
    return rows.get(i);
  }

  int place(int i, int axis) {
    return places.get(i)[axis];
  }

  /** For each unknown, the others that it couples to in either direction. */
  int[][] neighbours() {
    int[] counts = new int[size()];
    rows.forEach(row -> Arrays.stream(row.columns).forEach(column -> counts[column]++));
    int[][] neighbours = new int[size()][];
    Arrays.setAll(
        neighbours, i -> Arrays.copyOf(row(i).columns, row(i).columns.length + counts[i]));
    for (int i = 0; i < size(); i++) {
      for (int column : row(i).columns) {
        neighbours[column][neighbours[column].length - counts[column]--] = i;
      }
    }
    return neighbours;
  }
}
