package dev.clove.spark;

import dev.clove.Scalar;
import java.io.Serializable;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** A checked argument of a kernel, as it travels to the executors. */
sealed interface Slot extends Serializable {
  record Value(byte[] bytes) implements Slot {}

  record NullPointer() implements Slot {}

  record RowCount() implements Slot {}

  record LocalMemory(long bytes) implements Slot {}

  record Table(Broadcast<byte[]> bytes, boolean writable) implements Slot {}

  /** The starts of the rows of a family of {@link Ragged} columns. */
  record Offsets(int family, Scalar type) implements Slot {}

  /**
   * A column that goes in, comes out, or both.
   *
   * @param label names the kernel and the parameter, to start a message
   * @param type the column's, or if there is no input the result's
   */
  record Data(
      String label,
      Scalar scalar,
      Shape shape,
      DataType type,
      @Nullable Input input,
      @Nullable String result)
      implements Slot {}

  /** A column, as a field of the rows that reach the kernel. */
  record Input(int field, String name, DataType type) implements Serializable {}

  /** What a row holds of a column. */
  sealed interface Shape extends Serializable {}

  record Single() implements Shape {}

  /** An array of {@code length} scalars, in the room of {@code stride}. */
  record Fixed(int length, int stride) implements Shape {}

  /** An array of any number of elements, each of {@code width} scalars. */
  record Ragged(int family, int width) implements Shape {}
}
