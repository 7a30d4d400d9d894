package dev.clove.host;

import dev.clove.ImageFormat;
import dev.clove.ImageShape;
import dev.clove.backend.Backend;
import dev.clove.backend.Binding;
import dev.clove.backend.Build;
import dev.clove.backend.Memory;
import dev.clove.backend.Submitter;
import dev.clove.backend.Translation;
import dev.clove.compiler.KernelCode;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** An open built-in device. They share their memory and queues, and differ in their engines. */
abstract sealed class HostBackend implements Backend permits CpuBackend, CheckBackend {
  private final HostHeap heap = new HostHeap();

  /** Makes a kernel ready to run. It may throw the compiler's exception to refuse one. */
  abstract HostKernel load(KernelCode code);

  @Override
  public Build build(Translation translation) {
    return new HostBuild(translation.compile(), this::load);
  }

  @Override
  public Memory allocate(long bytes) {
    return heap.allocate(bytes);
  }

  @Override
  public Memory allocate(ImageFormat format, ImageShape shape) {
    return heap.allocate(Binding.Pixels.bytesOf(format, shape));
  }

  @Override
  public Memory copyOf(MemorySegment content) {
    Memory memory = heap.allocate(content.byteSize());
    try {
      memory.write(0, content);
    } catch (RuntimeException unreadable) {
      memory.free();
      throw unreadable;
    }
    return memory;
  }

  @Override
  public Memory wrap(MemorySegment memory) {
    return new HostMemory(memory, memory.scope().equals(Arena.global().scope()), () -> {});
  }

  @Override
  public Submitter newQueue() {
    return new HostQueue();
  }
}
