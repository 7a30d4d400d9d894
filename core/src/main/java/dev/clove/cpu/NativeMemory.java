package dev.clove.cpu;

import com.sun.management.OperatingSystemMXBean;
import dev.clove.DeviceException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.lang.ref.Cleaner;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Counts native memory against a budget, since the system grants more than it has and then kills
 * the process. What is scarce belongs to the process, so all its devices share one count.
 */
public final class NativeMemory {
  private static final NativeMemory PROCESS = new NativeMemory(System.getenv("CLOVE_MEMORY"));

  /** Asking for the limit loads the management classes, which small jobs need not wait for. */
  private static final long ALWAYS_AFFORDABLE = 32 << 20;

  /** For the JVM's classes, compiled code, compilers and stacks. */
  private static final long JVM_BYTES = 256 << 20;

  /** A smaller variable costs less than its share of the JVM's reserve. */
  private static final long SMALLEST_COUNTED = 1 << 14;

  /** As long as the JDK waits for its own direct memory to be collected, in all. */
  private static final int COLLECTION_ROUNDS = 50;

  private static final long COLLECTION_NANOS = 10_000_000;

  private final String setting;
  private long used;

  /** The part of {@link #used} that the garbage collector frees. */
  private long automatic;

  /** {@code setting} is the text of {@code CLOVE_MEMORY}. */
  NativeMemory(@Nullable String setting) {
    this.setting = setting == null ? "" : setting.strip();
  }

  /**
   * The count of this process.
   *
   * @throws IllegalArgumentException if {@code CLOVE_MEMORY} is not a size
   */
  public static NativeMemory ofProcess() {
    PROCESS.stated();
    return PROCESS;
  }

  /** The most that may be in use at once. */
  public long budget() {
    return stated().orElseGet(() -> budget(Limit.BYTES, Runtime.getRuntime().maxMemory()));
  }

  /** A heap that may grow past the JVM's default, a quarter, is charged the rest as it does so. */
  static long budget(long limit, long maxHeap) {
    return limit - Math.min(maxHeap, limit / 4) - Math.min(JVM_BYTES, limit / 2);
  }

  private OptionalLong stated() {
    if (setting.isEmpty()) {
      return OptionalLong.empty();
    }
    Matcher size =
        Pattern.compile("(\\d{1,15}(?:\\.\\d{1,9})?) *(?:([kmgt])i?)?b?")
            .matcher(setting.toLowerCase(Locale.ROOT));
    if (!size.matches()) {
      throw new IllegalArgumentException(
          "CLOVE_MEMORY must be a size such as 512M or 1.5G, not '" + setting + "'");
    }
    int shift = size.group(2) == null ? 0 : 10 * (1 + "kmgt".indexOf(size.group(2)));
    return OptionalLong.of((long) Math.scalb(Double.parseDouble(size.group(1)), shift));
  }

  /**
   * Counts bytes until they are {@linkplain #release released}.
   *
   * @param what completes "cannot allocate so many bytes"
   * @throws DeviceException if there is no room
   */
  public void reserve(long bytes, String what) {
    for (int round = 0; !tryToReserve(bytes); round++) {
      if (round == COLLECTION_ROUNDS || !mayFitOnceCollected(bytes)) {
        throw refusal(bytes, what);
      }
      if (round == 0) {
        System.gc();
      }
      LockSupport.parkNanos(COLLECTION_NANOS);
    }
  }

  private synchronized boolean tryToReserve(long bytes) {
    boolean fits = fits(bytes);
    used += fits ? bytes : 0;
    return fits;
  }

  private synchronized boolean fits(long bytes) {
    return (setting.isEmpty() && bytes <= ALWAYS_AFFORDABLE - used)
        || bytes <= budget() - used - takenByJava();
  }

  /**
   * For those that fill the heap, whose own limit knows nothing of native memory.
   *
   * @throws OutOfMemoryError if the heap has grown into memory that is in use
   */
  public static void requireRoomForHeap() {
    if (PROCESS.setting.isEmpty() && !PROCESS.fits(0)) {
      throw new OutOfMemoryError("the machine or container has no more beside the buffers");
    }
  }

  private synchronized boolean mayFitOnceCollected(long bytes) {
    return bytes <= budget() - used + automatic;
  }

  /** What the heap has taken beyond its share, and direct buffers and automatic arenas. */
  private long takenByJava() {
    if (!setting.isEmpty()) {
      return 0;
    }
    return Math.max(0, Runtime.getRuntime().totalMemory() - Limit.BYTES / 4)
        + Math.max(0, Limit.DIRECT.getMemoryUsed() - automatic);
  }

  private synchronized DeviceException refusal(long bytes, String what) {
    long java = takenByJava();
    return new DeviceException(
        "cpu is out of memory: cannot allocate %s bytes%s, with %s in use%s and a limit of %s (%s)"
            .formatted(
                bytes,
                what,
                used,
                java < SMALLEST_COUNTED
                    ? ""
                    : ", " + java + " taken by Java's heap and direct buffers",
                budget(),
                setting.isEmpty()
                    ? "what the machine or container has beside the JVM; CLOVE_MEMORY sets another"
                    : "CLOVE_MEMORY"));
  }

  public synchronized void release(long bytes) {
    used -= bytes;
  }

  /** Memory for a kernel's variable, which is freed and released once it is unreachable. */
  public static MemorySegment variable(long bytes, String name) {
    Arena arena = Arena.ofAuto();
    if (bytes >= SMALLEST_COUNTED) {
      PROCESS.reserve(bytes, " for " + name);
      PROCESS.countAutomatic(bytes);
      Collected.CLEANER.register(
          arena.scope(),
          () -> {
            PROCESS.countAutomatic(-bytes);
            PROCESS.release(bytes);
          });
    }
    try {
      return arena.allocate(bytes, ObjectTable.ALIGNMENT);
    } catch (OutOfMemoryError refused) {
      throw new DeviceException(
          "cpu is out of memory for " + name + ": " + refused.getMessage(), refused);
    }
  }

  private synchronized void countAutomatic(long bytes) {
    automatic += bytes;
  }

  private static final class Collected {
    static final Cleaner CLEANER = Cleaner.create();
  }

  private static final class Limit {
    /**
     * The JDK gives the limit of the process's cgroup, of either version, or else the machine's.
     */
    static final long BYTES =
        ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();

    static final BufferPoolMXBean DIRECT =
        ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
            .filter(pool -> pool.getName().equals("direct"))
            .findAny()
            .orElseThrow();
  }
}
