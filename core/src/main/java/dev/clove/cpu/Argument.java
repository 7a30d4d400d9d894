package dev.clove.cpu;

import java.lang.foreign.MemorySegment;

/** One argument of a launch, already checked against its parameter. */
public sealed interface Argument {
  /** A scalar, vector, struct or sampler, as the little-endian bytes of its OpenCL layout. */
  record Bytes(MemorySegment content) implements Argument {}

  /** A buffer in native memory. {@link MemorySegment#NULL} is the null pointer. */
  record Memory(MemorySegment content) implements Argument {}

  /** Local memory, which each work-group has to itself. */
  record Local(long bytes) implements Argument {}

  /**
   * An image in native memory, tightly packed. An extent that it lacks is 1, and the format is in
   * the specification's codes.
   */
  record Image(
      MemorySegment pixels,
      int width,
      int height,
      int depth,
      int arraySize,
      int channelOrder,
      int channelType)
      implements Argument {}
}
