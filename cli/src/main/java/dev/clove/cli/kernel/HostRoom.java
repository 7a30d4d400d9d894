package dev.clove.cli.kernel;

import com.sun.management.OperatingSystemMXBean;
import dev.clove.DeviceInfo;
import dev.clove.cli.shell.Exit;
import java.lang.management.ManagementFactory;
import java.util.function.LongSupplier;

/**
 * What a command's arrays take of the host's memory. A device's budget covers its buffers, but not
 * the copies that they are made from and saved to, for which the system would kill the process.
 */
final class HostRoom {
  /** Asking for the limit loads the management classes, which small jobs need not wait for. */
  private static final long ALWAYS_AFFORDABLE = 32 << 20;

  /** The least that the JVM takes. */
  private static final long JVM_BYTES = 64 << 20;

  private final boolean sharesMemory;
  private final LongSupplier limit;
  private long held;

  HostRoom(DeviceInfo device) {
    this(
        device.type() == DeviceInfo.Type.CPU,
        () ->
            ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize());
  }

  HostRoom(boolean sharesMemory, LongSupplier limit) {
    this.sharesMemory = sharesMemory;
    this.limit = limit;
  }

  /** Throws unless there is room for an array of this size and the buffer that is made from it. */
  void requireToLoad(long bytes) {
    require(bytes + (sharesMemory ? bytes : 0));
  }

  /** Counts a buffer or an image. */
  void add(long bytes) {
    held += sharesMemory ? bytes : 0;
  }

  /** Throws unless there is room for arrays of this size. */
  void require(long bytes) {
    if (bytes > ALWAYS_AFFORDABLE - held && bytes > limit.getAsLong() - JVM_BYTES - held) {
      throw Exit.failed(
          "out of memory: the arguments and their copies need %s bytes beside the JVM, and the machine or container has %s in all"
              .formatted(held + bytes, limit.getAsLong()));
    }
  }
}
