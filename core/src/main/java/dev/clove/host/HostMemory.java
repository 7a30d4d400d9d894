package dev.clove.host;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.clove.backend.Binding.Region;
import dev.clove.backend.Memory;
import java.lang.foreign.MemorySegment;

/**
 * A buffer or an image in native memory that every thread may use.
 *
 * @param held whether only {@link #free} can free it, which waits for the commands that use it
 */
record HostMemory(MemorySegment segment, boolean held, Runnable release) implements Memory {
  /** A fill copies from a block that stays in the cache. */
  private static final long FILL_BLOCK_BYTES = 1 << 16;

  static MemorySegment segmentOf(Region region) {
    MemorySegment whole = ((HostMemory) region.memory()).segment;
    return region.bytes() == whole.byteSize()
        ? whole
        : whole.asSlice(region.offset(), region.bytes());
  }

  static boolean isHeld(Region region) {
    return ((HostMemory) region.memory()).held;
  }

  static void fill(MemorySegment target, byte[] pattern) {
    if (target.byteSize() == 0) {
      return;
    }
    MemorySegment.copy(pattern, 0, target, JAVA_BYTE, 0, pattern.length);
    long block = pattern.length;
    for (long done = block; done < target.byteSize(); ) {
      long step = Math.min(block, target.byteSize() - done);
      MemorySegment.copy(target, 0, target, done, step);
      done += step;
      block = block < FILL_BLOCK_BYTES ? done : block;
    }
  }

  @Override
  public void read(long offset, MemorySegment target) {
    MemorySegment.copy(segment, offset, target, 0, target.byteSize());
  }

  @Override
  public void write(long offset, MemorySegment source) {
    MemorySegment.copy(source, 0, segment, offset, source.byteSize());
  }

  @Override
  public boolean isAlive() {
    return segment.scope().isAlive();
  }

  @Override
  public void free() {
    release.run();
  }
}
