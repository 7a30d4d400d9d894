package dev.clove.fdfd;

import dev.clove.formats.ElementType;
import dev.clove.formats.HostArray;
import java.util.Arrays;

/**
 * A square complex matrix in compressed sparse rows, as SciPy's {@code indptr}, {@code indices} and
 * {@code data} hold it. A row's entries may come in any order, and repeated ones add up.
 */
public final class SparseMatrix {
  private final int[] starts;
  private final int[] columns;
  private final HostArray values;

  private SparseMatrix(int[] starts, int[] columns, HostArray values) {
    this.starts = starts;
    this.columns = columns;
    this.values = values;
  }

  /**
   * Checks and copies a matrix.
   *
   * @param starts where each row's entries begin, followed by the number of entries
   * @param columns each entry's column
   * @param values each entry's value, of any real or complex type
   */
  public static SparseMatrix of(int[] starts, int[] columns, HostArray values) {
    int size = starts.length - 1;
    if (size < 1 || starts[0] != 0 || starts[size] != columns.length) {
      throw new IllegalArgumentException(
          "the starts of the rows must run from 0 to the number of entries, " + columns.length);
    }
    for (int row = 0; row < size; row++) {
      if (starts[row] > starts[row + 1]) {
        throw new IllegalArgumentException("row " + row + " ends before it starts");
      }
    }
    for (int entry = 0; entry < columns.length; entry++) {
      if (columns[entry] < 0 || columns[entry] >= size) {
        throw new IllegalArgumentException(
            "entry %s is in column %s of a matrix of %s".formatted(entry, columns[entry], size));
      }
    }
    Checks.array("the array of values", values, columns.length);
    // Transposing sorts each row by column.
    return new SparseMatrix(starts, columns, values).transposed(false).transposed(false);
  }

  /** The number of rows, and of columns. */
  public int size() {
    return starts.length - 1;
  }

  int[] starts() {
    return starts;
  }

  int[] columns() {
    return columns;
  }

  HostArray values() {
    return values;
  }

  SparseMatrix transposed(boolean conjugate) {
    int[] newStarts = new int[starts.length];
    for (int column : columns) {
      newStarts[column + 1]++;
    }
    Arrays.parallelPrefix(newStarts, Integer::sum);
    int[] next = newStarts.clone();
    int[] newColumns = new int[columns.length];
    HostArray newValues = HostArray.zeros(ElementType.COMPLEX128, columns.length);
    for (int row = 0; row < size(); row++) {
      for (int entry = starts[row]; entry < starts[row + 1]; entry++) {
        int place = next[columns[entry]]++;
        newColumns[place] = row;
        Complex value = Complex.at(values, entry);
        (conjugate ? value.conjugate() : value).store(newValues, place);
      }
    }
    return new SparseMatrix(newStarts, newColumns, newValues);
  }

  /** Whether the entries are the same, but for the rounding of however they were assembled. */
  boolean matches(SparseMatrix other) {
    if (!Arrays.equals(starts, other.starts) || !Arrays.equals(columns, other.columns)) {
      return false;
    }
    for (int entry = 0; entry < columns.length; entry++) {
      Complex value = Complex.at(values, entry);
      if (value.minus(Complex.at(other.values, entry)).abs() > 1e-14 * value.abs()) {
        return false;
      }
    }
    return true;
  }

  /** The largest sum of magnitudes in a row. */
  double norm() {
    double largest = 0;
    for (int row = 0; row < size(); row++) {
      double sum = 0;
      for (int entry = starts[row]; entry < starts[row + 1]; entry++) {
        sum += Complex.at(values, entry).abs();
      }
      largest = Math.max(largest, sum);
    }
    return largest;
  }
}
