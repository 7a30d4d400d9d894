package dev.clove.fdfd.internal;

import com.sun.management.OperatingSystemMXBean;
import dev.clove.DeviceException;
import dev.clove.DeviceInfo;
import java.lang.management.ManagementFactory;
import java.util.Locale;

/** The machine's memory, and the part of it that the JVM's heap may take. */
public final class Host {
  /** Asking for the machine's size loads classes, which a small problem need not wait for. */
  private static final long ALWAYS_AFFORDABLE = 64 << 20;

  private Host() {}

  /** A processor's buffers count too. The system would grant them, and then kill the process. */
  public static void requireMemory(String what, long onHost, DeviceInfo device, long onDevice) {
    long bytes = onHost + (device.type() == DeviceInfo.Type.CPU ? onDevice : 0);
    if (bytes > ALWAYS_AFFORDABLE && bytes > available(device)) {
      throw new DeviceException(
          "%s needs %s of memory on %s and %s more on the host, and this machine has %s for both"
              .formatted(what, show(onDevice), device.id(), show(onHost), show(available(device))));
    }
  }

  public static void requireHeap(String what, long bytes) {
    long heap = Runtime.getRuntime().maxMemory();
    if (bytes > heap) {
      throw new IllegalArgumentException(
          "%s needs about %s of memory in the Java heap, which holds %s (the JVM's -Xmx)"
              .formatted(what, show(bytes), show(heap)));
    }
  }

  public static String show(long bytes) {
    return bytes < 1L << 30
        ? String.format(Locale.ROOT, "%.1f MiB", bytes / 0x1p20)
        : String.format(Locale.ROOT, "%.1f GiB", bytes / 0x1p30);
  }

  /** That of the machine or the container. A built-in device knows how much the heap leaves. */
  private static long available(DeviceInfo device) {
    return !device.usesDriver()
        ? device.memoryBytes()
        : ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
  }
}
