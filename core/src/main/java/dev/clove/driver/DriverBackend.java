package dev.clove.driver;

import dev.clove.ImageFormat;
import dev.clove.ImageShape;
import dev.clove.backend.Backend;
import dev.clove.backend.Build;
import dev.clove.backend.Memory;
import dev.clove.backend.Submitter;
import dev.clove.backend.Translation;
import java.lang.foreign.MemorySegment;
import java.util.function.Consumer;

/** An open device of a driver. */
record DriverBackend(Context context) implements Backend {
  @Override
  public Build build(Translation translation) {
    return DriverBuild.of(context, translation);
  }

  @Override
  public Memory allocate(long bytes) {
    return initialised(DriverBuffer.allocate(context, bytes), DriverBuffer::clear);
  }

  @Override
  public Memory allocate(ImageFormat format, ImageShape shape) {
    return initialised(new DriverImage(context, format, shape), DriverImage::clear);
  }

  @Override
  public Memory copyOf(MemorySegment content) {
    return initialised(
        DriverBuffer.allocate(context, content.byteSize()), buffer -> buffer.write(0, content));
  }

  /** Drivers allocate at first use, so this is also where a full device shows. */
  private static <M extends Memory> M initialised(M memory, Consumer<M> initialiser) {
    try {
      initialiser.accept(memory);
      return memory;
    } catch (RuntimeException failure) {
      memory.free();
      throw failure;
    }
  }

  @Override
  public Memory wrap(MemorySegment memory) {
    return DriverBuffer.wrap(context, memory);
  }

  @Override
  public Submitter newQueue() {
    return new DriverQueue(context);
  }

  @Override
  public void close() {
    context.close();
  }
}
