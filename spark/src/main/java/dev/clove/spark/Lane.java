package dev.clove.spark;

import static org.apache.spark.unsafe.Platform.BYTE_ARRAY_OFFSET;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeArrayData;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.unsafe.Platform;

/** One column of a batch, on the host, laid out as the kernel's buffer is. */
final class Lane {
  final Slot.Data slot;
  private final int field;
  private final int scalarBytes;
  private final boolean single;
  private final boolean binary;
  private final boolean truths;
  private final boolean mayHoldNulls;

  /** The room of one row, or if there is a family, of one of a row's elements. */
  private final int stepBytes;

  private final int stepScalars;
  private final Starts starts;
  private final boolean ragged;
  private byte[] bytes = new byte[0];

  /** Where each row of a family of ragged columns starts. */
  static final class Starts {
    private int[] at = new int[1];
    private int rows;
    private String leader = "";

    void clear() {
      rows = 0;
    }

    /** Past the last row, every row is empty. */
    int of(int row) {
      return at[Math.min(row, rows)];
    }

    private void add(int elements) {
      if (rows + 1 == at.length) {
        at = Arrays.copyOf(at, 2 * at.length);
      }
      at[rows + 1] = at[rows] + elements;
      rows++;
    }
  }

  /** The starts matter only if the slot is ragged. */
  Lane(Slot.Data slot, Starts starts) {
    this.slot = slot;
    this.starts = starts;
    field = slot.input() == null ? -1 : slot.input().field();
    scalarBytes = (int) slot.scalar().bytes();
    single = slot.shape() instanceof Slot.Single;
    ragged = slot.shape() instanceof Slot.Ragged;
    binary = slot.type().equals(DataTypes.BinaryType);
    truths = slot.type().equals(DataTypes.BooleanType);
    mayHoldNulls = slot.type() instanceof ArrayType array && array.containsNull();
    stepScalars =
        switch (slot.shape()) {
          case Slot.Single _ -> 1;
          case Slot.Fixed fixed -> fixed.length();
          case Slot.Ragged any -> any.width();
        };
    stepBytes =
        Math.multiplyExact(
            scalarBytes, slot.shape() instanceof Slot.Fixed fixed ? fixed.stride() : stepScalars);
  }

  /** The bytes before this row. */
  long offset(int row) {
    return (long) (ragged ? starts.of(row) : row) * stepBytes;
  }

  boolean isNull(UnsafeRow row) {
    return row.isNullAt(field) || (mayHoldNulls && holdsNull(row.getArray(field)));
  }

  /** An array starts with its length and a bit for each null, in words of 8 bytes. */
  private static boolean holdsNull(UnsafeArrayData array) {
    int header = UnsafeArrayData.calculateHeaderPortionInBytes(array.numElements());
    for (int at = Long.BYTES; at < header; at += Long.BYTES) {
      if (Platform.getLong(array.getBaseObject(), array.getBaseOffset() + at) != 0) {
        return true;
      }
    }
    return false;
  }

  /** Copies the column's value in as row {@code index}, which is the next. */
  void put(UnsafeRow row, int index) {
    if (single) {
      long at = BYTE_ARRAY_OFFSET + (long) index * scalarBytes;
      reserve((index + 1L) * scalarBytes);
      switch (scalarBytes) {
        case 1 -> Platform.putByte(bytes, at, row.getByte(field));
        case 2 -> Platform.putShort(bytes, at, row.getShort(field));
        case 4 -> Platform.putInt(bytes, at, row.getInt(field));
        default -> Platform.putLong(bytes, at, row.getLong(field));
      }
    } else if (binary) {
      byte[] value = row.getBinary(field);
      putArray(value, BYTE_ARRAY_OFFSET, value.length, index);
    } else {
      UnsafeArrayData array = row.getArray(field);
      int length = array.numElements();
      long first = array.getBaseOffset() + UnsafeArrayData.calculateHeaderPortionInBytes(length);
      putArray(array.getBaseObject(), first, length, index);
    }
  }

  private void putArray(Object base, long first, int length, int index) {
    if (!ragged && length != stepScalars) {
      throw wrong(length, "every row must have " + stepScalars);
    } else if (ragged && length % stepScalars != 0) {
      throw wrong(length, "the pointer takes them " + stepScalars + " at a time");
    } else if (ragged && starts.rows == index) {
      starts.leader = name();
      starts.add(length / stepScalars);
    } else if (ragged && length / stepScalars != starts.of(index + 1) - starts.of(index)) {
      throw wrong(
          length,
          "it shares the offsets of '%s', which has %s elements there"
              .formatted(starts.leader, starts.of(index + 1) - starts.of(index)));
    }
    reserve(offset(index + 1));
    Platform.copyMemory(
        base, first, bytes, BYTE_ARRAY_OFFSET + offset(index), (long) length * scalarBytes);
  }

  private String name() {
    return slot.input() == null ? "" : slot.input().name();
  }

  private IllegalArgumentException wrong(int length, String rule) {
    return new IllegalArgumentException(
        "%sthe column '%s' has an array of %s, but %s"
            .formatted(slot.label(), name(), length, rule));
  }

  /** The first {@code padded} rows, of which those from {@code rows} on are set to zero. */
  MemorySegment memory(int rows, int padded) {
    reserve(offset(padded));
    Arrays.fill(bytes, (int) offset(rows), (int) offset(padded), (byte) 0);
    return MemorySegment.ofArray(bytes).asSlice(0, offset(padded));
  }

  /** Sets a field of {@code target} to the value in row {@code index}. */
  void get(int index, InternalRow target, int ordinal) {
    long at = BYTE_ARRAY_OFFSET + offset(index);
    if (!single) {
      target.update(ordinal, array(index));
      return;
    }
    switch (slot.scalar()) {
      case CHAR, UCHAR -> {
        if (truths) {
          target.setBoolean(ordinal, bytes[index] != 0);
        } else {
          target.setByte(ordinal, bytes[index]);
        }
      }
      case SHORT, USHORT, HALF -> target.setShort(ordinal, Platform.getShort(bytes, at));
      case INT, UINT -> target.setInt(ordinal, Platform.getInt(bytes, at));
      case LONG, ULONG -> target.setLong(ordinal, Platform.getLong(bytes, at));
      case FLOAT -> target.setFloat(ordinal, Platform.getFloat(bytes, at));
      case DOUBLE -> target.setDouble(ordinal, Platform.getDouble(bytes, at));
    }
  }

  private Object array(int index) {
    int from = (int) offset(index);
    int length = stepScalars * (ragged ? starts.of(index + 1) - starts.of(index) : 1);
    return binary
        ? Arrays.copyOfRange(bytes, from, from + length)
        : UnsafeArrayData.fromPrimitiveArray(bytes, BYTE_ARRAY_OFFSET + from, length, scalarBytes);
  }

  private void reserve(long size) {
    if (size > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.toIntExact(Math.max(size, bytes.length * 3L / 2)));
    }
  }
}
