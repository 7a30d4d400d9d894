package dev.clove.check;

import dev.clove.compiler.ir.Variable;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A work-item's private memory or a work-group's local memory, which knows its unwritten bits. */
final class Storage {
  private static final VarHandle SHORT = view(short[].class);
  private static final VarHandle INT = view(int[].class);
  private static final VarHandle LONG = view(long[].class);

  private final byte[] content;
  private final byte[] unwritten;

  /** By byte, where an uninitialised value was copied from. It is empty until one is. */
  private @Nullable Variable[] origins = new Variable[0];

  Storage(long bytes) {
    content = new byte[(int) bytes];
    unwritten = new byte[(int) bytes];
  }

  private static VarHandle view(Class<?> type) {
    return MethodHandles.byteArrayViewVarHandle(type, ByteOrder.LITTLE_ENDIAN);
  }

  /** Makes an object uninitialised. It then reads as zeros, in every run. */
  void forget(MemoryObject object) {
    int from = (int) object.start;
    int to = from + (int) object.bytes;
    Arrays.fill(content, from, to, (byte) 0);
    Arrays.fill(unwritten, from, to, (byte) -1);
    if (origins.length > 0) {
      Arrays.fill(origins, from, to, null);
    }
  }

  long read(MemoryObject object, long offset, int size) {
    return read(content, (int) (object.start + offset), size);
  }

  void load(MemoryObject object, long offset, int size, WorkItem item, int register) {
    int at = (int) (object.start + offset);
    long bits = read(unwritten, at, size);
    item.registers[register] = read(content, at, size);
    item.registers[register + 1] = bits;
    if (bits != 0) {
      Variable origin =
          origins.length == 0 ? null : origins[at + Long.numberOfTrailingZeros(bits) / 8];
      item.setOrigin(register, origin == null ? object.variable : origin);
    }
  }

  void store(MemoryObject object, long offset, int size, WorkItem item, int register) {
    int at = (int) (object.start + offset);
    long bits = item.registers[register + 1];
    write(content, at, size, item.registers[register]);
    write(unwritten, at, size, bits);
    if (bits != 0) {
      origins = origins.length == 0 ? new Variable[content.length] : origins;
      Arrays.fill(origins, at, at + size, item.origin(register));
    }
  }

  private static long read(byte[] bytes, int at, int size) {
    return switch (size) {
      case 4 -> (int) INT.get(bytes, at);
      case 8 -> (long) LONG.get(bytes, at);
      case 1 -> bytes[at];
      default -> (short) SHORT.get(bytes, at);
    };
  }

  private static void write(byte[] bytes, int at, int size, long value) {
    switch (size) {
      case 4 -> INT.set(bytes, at, (int) value);
      case 8 -> LONG.set(bytes, at, value);
      case 1 -> bytes[at] = (byte) value;
      default -> SHORT.set(bytes, at, (short) value);
    }
  }
}
