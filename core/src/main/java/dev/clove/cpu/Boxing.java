package dev.clove.cpu;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;

/**
 * Watches the first slices of compiled vector code for allocation. Where C2 could not turn an
 * operation into SIMD code it makes an object of each vector, and scalar code is then far faster.
 */
final class Boxing {
  private static final ThreadMXBean THREADS =
      ManagementFactory.getPlatformMXBean(ThreadMXBean.class);

  private static final int SLICES = 16;

  private int slices;
  private int allocating;
  private volatile boolean watching;

  Boxing(boolean vectors) {
    watching = vectors;
  }

  /** What this thread has allocated so far. */
  static long allocated() {
    return THREADS.getCurrentThreadAllocatedBytes();
  }

  boolean isWatching() {
    return watching;
  }

  /** Counts a slice, and tells whether that settles that the code boxes. */
  synchronized boolean add(long bytes) {
    if (!watching) {
      return false;
    }
    allocating += bytes > 0 ? 1 : 0;
    watching = ++slices < SLICES;
    return !watching && 2 * allocating > slices;
  }
}
