package dev.clove.host;

import dev.clove.ImageFormat;
import dev.clove.ImageShape;
import dev.clove.backend.Backend;
import dev.clove.backend.Binding;
import dev.clove.backend.Build;
import dev.clove.backend.Memory;
import dev.clove.backend.Settings;
import dev.clove.backend.Submitter;
import dev.clove.backend.Translation;
import dev.clove.cpu.CpuEngine;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.function.Consumer;

/** The open {@code cpu} device. */
sealed class CpuBackend implements Backend permits CheckBackend {
  private final CpuEngine engine;
  private final Consumer<String> printer;
  private final HostHeap heap;

  CpuBackend(Settings settings, HostHeap heap) {
    this.engine = new CpuEngine(settings.threads(), settings.vectorise(), settings.tiered());
    this.printer = settings.printer();
    this.heap = heap;
  }

  @Override
  public Build build(Translation translation) {
    return new CpuBuild(engine, translation.compile(), printer);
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

  @Override
  public long coldLaunches() {
    return engine.coldLaunches();
  }

  @Override
  public void close() {
    engine.close();
  }
}
