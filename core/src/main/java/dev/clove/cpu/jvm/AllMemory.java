package dev.clove.cpu.jvm;

import java.lang.foreign.MemorySegment;

/**
 * The address space as one segment, which code reaches through a checked {@code Locate}. Being a
 * constant, it lets the JIT drop the JDK's tests of owner, lifetime and length, which cost more
 * than most accesses. Only a JVM that has granted native access ever makes it.
 */
public final class AllMemory {
  /** Addresses and sizes are masked with these, from which the JIT sees that sums stay inside. */
  static final long ADDRESS_BITS = (1L << 62) - 1;

  static final long SIZE_BITS = (1L << 60) - 1;

  private AllMemory() {}

  public static boolean isPermitted() {
    return AllMemory.class.getModule().isNativeAccessEnabled();
  }

  static MemorySegment segment() {
    return Made.SEGMENT;
  }

  private static final class Made {
    @SuppressWarnings("restricted") // Only where isPermitted().
    static final MemorySegment SEGMENT = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);
  }
}
