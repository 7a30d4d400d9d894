package dev.clove.spark;

import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;

/**
 * The arguments of {@link DatasetKernel#apply} that are neither a column nor a value. A result
 * replaces the column of its name, or else comes after the others.
 */
public final class Argument {
  final Role role;

  sealed interface Role {}

  record Result(String name) implements Role {}

  record FixedResult(String name, int length) implements Role {}

  record RaggedResult(String name, Column like) implements Role {}

  record Updated(String name, Column column, int length) implements Role {}

  record Fixed(Column column, int length) implements Role {}

  record Offsets(List<Column> columns) implements Role {}

  record RowCount() implements Role {}

  record LocalMemory(long elements) implements Role {}

  private Argument(Role role) {
    this.role = role;
  }

  /** A new column with one of the pointer's elements a row: a number, or an array for a vector. */
  public static Argument result(String name) {
    return new Argument(new Result(name));
  }

  /** A new column of arrays, each of {@code length} numbers. */
  public static Argument result(String name, int length) {
    return new Argument(new FixedResult(name, positive("a length", length)));
  }

  /** A new column of arrays that has the same {@link #offsets} as another. */
  public static Argument result(String name, Column like) {
    return new Argument(new RaggedResult(name, like));
  }

  /** A column that the kernel reads and changes, with the outcome under this name. */
  public static Argument updated(String name, Column column) {
    return new Argument(new Updated(name, column, 0));
  }

  /** As {@link #updated(String, Column)}, for a column of arrays of {@code length} numbers. */
  public static Argument updated(String name, Column column, int length) {
    return new Argument(new Updated(name, column, positive("a length", length)));
  }

  /** A column of arrays, each of {@code length} numbers. Another length fails the job. */
  public static Argument fixed(Column column, int length) {
    return new Argument(new Fixed(column, positive("a length", length)));
  }

  /**
   * For a pointer to {@code int} or {@code long}: where each row starts in a column of arrays of
   * any lengths. Row {@code i} has the elements from {@code offsets[i]} up to {@code offsets[i +
   * 1]}. The {@code alike} columns must have as many elements in each row.
   */
  public static Argument offsets(Column column, Column... alike) {
    return new Argument(new Offsets(Stream.concat(Stream.of(column), Stream.of(alike)).toList()));
  }

  /** For an {@code int} or a {@code long}: the number of rows in the batch. */
  public static Argument rowCount() {
    return new Argument(new RowCount());
  }

  /** For a {@code local} pointer: memory for this many elements. */
  public static Argument local(int elements) {
    return new Argument(new LocalMemory(positive("a length", elements)));
  }

  static int positive(String what, int number) {
    if (number < 1) {
      throw new IllegalArgumentException(what + " must be positive, not " + number);
    }
    return number;
  }

  /** What messages call it. */
  @Override
  public String toString() {
    return switch (role) {
      case Result(String name) -> "the result '" + name + "'";
      case FixedResult(String name, _) -> "the result '" + name + "'";
      case RaggedResult(String name, _) -> "the result '" + name + "'";
      case Updated(String name, _, _) -> "the result '" + name + "'";
      case Fixed(Column column, _) -> "the column '" + column + "'";
      case Offsets(List<Column> columns) -> "the offsets of '" + columns.getFirst() + "'";
      case RowCount _ -> "rowCount()";
      case LocalMemory(long elements) -> "local(" + elements + ")";
    };
  }
}
