package dev.clove.host;

import dev.clove.DeviceException;
import dev.clove.cpu.NativeMemory;
import java.lang.foreign.Arena;

/** The memory of buffers and images, within the budget of the process. */
final class HostHeap {
  /** That of {@code long16}, the widest type. */
  private static final int ALIGNMENT = 128;

  private final NativeMemory budget = NativeMemory.ofProcess();

  HostMemory allocate(long bytes) {
    budget.reserve(bytes, "");
    Arena arena = Arena.ofShared();
    Runnable free =
        () -> {
          arena.close();
          budget.release(bytes);
        };
    try {
      return new HostMemory(arena.allocate(bytes, ALIGNMENT), true, free);
    } catch (OutOfMemoryError refused) {
      free.run();
      throw new DeviceException(
          "cpu is out of memory: cannot allocate " + bytes + " bytes", refused);
    }
  }
}
