package dev.clove.cpu;

import java.lang.foreign.MemorySegment;

/** One argument of a launch, already checked against its parameter. */
public sealed interface Argument {
  /** A scalar, vector, struct or sampler, as the little-endian bytes of its OpenCL layout. */
  record Bytes(MemorySegment content) implements Argument {}

  /** Native memory that all work-items share. */
  sealed interface Shared extends Argument {
    MemorySegment content();

    /** Whether it is sure not to be freed before the launch ends. */
    boolean held();
  }

  /** A buffer in native memory. {@link MemorySegment#NULL} is the null pointer. */
  record Memory(MemorySegment content, boolean held) implements Shared {}

  /** Local memory, which each work-group has to itself. */
  record Local(long bytes) implements Argument {}

  /**
   * An image in native memory, tightly packed. An extent that it lacks is 1, and the format is in
   * the specification's codes.
   */
  record Image(
      MemorySegment content,
      boolean held,
      int width,
      int height,
      int depth,
      int arraySize,
      int channelOrder,
      int channelType)
      implements Shared {}
}
