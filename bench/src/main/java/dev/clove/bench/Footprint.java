package dev.clove.bench;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalLong;

/**
 * What this process holds after a full collection. Sizes are in bytes.
 *
 * @param resident all its memory as the system counts it, where that is Linux
 */
public record Footprint(
    long heap, long metaspace, long codeCache, OptionalLong resident, int classes, int threads) {
  /** Collects the garbage, and measures. */
  public static Footprint now() {
    // The second collection takes what the first one's cleaners let go.
    System.gc();
    System.gc();
    return new Footprint(
        ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed(),
        used("Metaspace"),
        used("Code"),
        residentBytes(),
        ManagementFactory.getClassLoadingMXBean().getLoadedClassCount(),
        ManagementFactory.getThreadMXBean().getThreadCount());
  }

  private static long used(String pools) {
    return ManagementFactory.getMemoryPoolMXBeans().stream()
        .filter(pool -> pool.getName().startsWith(pools))
        .mapToLong(pool -> pool.getUsage().getUsed())
        .sum();
  }

  private static OptionalLong residentBytes() {
    try {
      return Files.readAllLines(Path.of("/proc/self/status")).stream()
          .filter(line -> line.startsWith("VmRSS:"))
          .mapToLong(line -> 1024 * Long.parseLong(line.replaceAll("\\D", "")))
          .findFirst();
    } catch (IOException _) {
      return OptionalLong.empty();
    }
  }
}
