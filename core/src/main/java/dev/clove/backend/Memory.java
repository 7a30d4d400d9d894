package dev.clove.backend;

import java.lang.foreign.MemorySegment;

/**
 * The bytes of a buffer or an image. The methods block, and are called when no command uses the
 * memory. An image is read and written whole.
 */
public interface Memory {
  void read(long offset, MemorySegment target);

  void write(long offset, MemorySegment source);

  /** False once the caller has freed memory that this wraps. */
  boolean isAlive();

  void free();
}
