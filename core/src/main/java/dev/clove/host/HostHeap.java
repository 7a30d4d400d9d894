package dev.clove.host;

import dev.clove.DeviceException;
import java.lang.foreign.Arena;
import java.util.function.LongSupplier;

/** Native memory within a budget. The system grants more than it has, then kills the process. */
final class HostHeap {
  /** That of {@code long16}, the widest type. */
  private static final int ALIGNMENT = 128;

  /** Asking for the budget loads the management classes, which small jobs need not wait for. */
  private static final long ALWAYS_AFFORDABLE = 64 << 20;

  private final LongSupplier budget;
  private long used;

  HostHeap(LongSupplier budget) {
    this.budget = budget;
  }

  HostMemory allocate(long bytes) {
    reserve(bytes);
    Arena arena = Arena.ofShared();
    Runnable free =
        () -> {
          arena.close();
          release(bytes);
        };
    try {
      return new HostMemory(arena.allocate(bytes, ALIGNMENT), true, free);
    } catch (OutOfMemoryError refused) {
      free.run();
      throw new DeviceException(
          "cpu is out of memory: cannot allocate " + bytes + " bytes", refused);
    }
  }

  private synchronized void reserve(long bytes) {
    if (bytes > ALWAYS_AFFORDABLE - used && bytes > budget.getAsLong() - used) {
      throw new DeviceException(
          "cpu is out of memory: cannot allocate %s bytes, with %s of %s in use"
              .formatted(bytes, used, budget.getAsLong()));
    }
    used += bytes;
  }

  private synchronized void release(long bytes) {
    used -= bytes;
  }
}
