package dev.clove.backend;

import dev.clove.ImageFormat;
import dev.clove.ImageShape;
import java.lang.foreign.MemorySegment;

/** An open device. Any thread may call it. */
public interface Backend {
  Build build(Translation translation);

  /** Memory for a buffer, all zero. */
  Memory allocate(long bytes);

  /** Memory for an image, all zero. */
  Memory allocate(ImageFormat format, ImageShape shape);

  /** Memory for a buffer, with a copy of {@code content}. */
  Memory copyOf(MemorySegment content);

  /** A buffer over native memory that every thread may use. */
  Memory wrap(MemorySegment memory);

  Submitter newQueue();

  /** How long threads have run in code that may be replaced. */
  default long coldNanos() {
    return 0;
  }

  /** Called last, when its queues are closed and its memory is freed. */
  void close();
}
