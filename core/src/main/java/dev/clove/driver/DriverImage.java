package dev.clove.driver;

import static java.lang.foreign.MemorySegment.NULL;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.clove.DeviceException;
import dev.clove.ImageFormat;
import dev.clove.ImageShape;
import dev.clove.backend.Memory;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** An image object with memory of its own. */
final class DriverImage implements Memory {
  private final Context context;
  private final MemorySegment handle;
  private final MemorySegment origin;
  private final MemorySegment extent;

  DriverImage(Context context, ImageFormat format, ImageShape shape) {
    this.context = context;
    this.handle = create(context, format, shape, NULL);
    Arena arena = Arena.ofAuto();
    this.origin = arena.allocate(JAVA_LONG, 3);
    this.extent =
        shape.kind() == ImageShape.Kind.IMAGE_1D_ARRAY
            ? arena.allocateFrom(JAVA_LONG, shape.width(), shape.layers(), 1)
            : arena.allocateFrom(
                JAVA_LONG, shape.width(), shape.height(), (long) shape.depth() * shape.layers());
  }

  /** Makes an image object, over {@code buffer} unless that is null. */
  static MemorySegment create(
      Context context, ImageFormat format, ImageShape shape, MemorySegment buffer) {
    if (!context.info.supportsImages()) {
      throw new DeviceException(context.info + " has no images");
    }
    long type =
        switch (shape.kind()) {
          case IMAGE_2D -> 0x10F1;
          case IMAGE_3D -> 0x10F2;
          case IMAGE_2D_ARRAY -> 0x10F3;
          case IMAGE_1D -> 0x10F4;
          case IMAGE_1D_ARRAY -> 0x10F5;
          case IMAGE_1D_BUFFER -> 0x10F6;
        };
    try (Arena arena = Arena.ofConfined()) {
      // A cl_image_desc is nine words. Those left at 0 are the pitches, mip levels and samples.
      long[] description = {
        type,
        shape.width(),
        shape.height(),
        shape.depth(),
        shape.layers(),
        0,
        0,
        0,
        buffer.address()
      };
      return context.cl.create(
          Call.CREATE_IMAGE,
          context.handle,
          Context.CL_MEM_READ_WRITE,
          arena.allocateFrom(JAVA_INT, format.order().code(), format.type().code()),
          arena.allocateFrom(JAVA_LONG, description),
          NULL);
    } catch (DeviceException refused) {
      throw new DeviceException(
          "%s cannot make an %s of %s %s pixels: %s"
              .formatted(context.info, shape.kind(), shape.pixels(), format, refused.getMessage()),
          refused);
    }
  }

  MemorySegment handle() {
    return handle;
  }

  /** The coordinates of the first pixel. */
  MemorySegment origin() {
    return origin;
  }

  /** The whole image as OpenCL's {@code region}. */
  MemorySegment extent() {
    return extent;
  }

  void clear() {
    try (Arena arena = Arena.ofConfined()) {
      context.transfer(Call.FILL_IMAGE, handle, arena.allocate(JAVA_INT, 4), origin, extent);
    }
  }

  @Override
  public void read(long offset, MemorySegment target) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment staging = target.isNative() ? target : arena.allocate(target.byteSize(), 16);
      context.transfer(Call.READ_IMAGE, handle, Context.BLOCKING, origin, extent, 0L, 0L, staging);
      if (!target.isNative()) {
        target.copyFrom(staging);
      }
    }
  }

  @Override
  public void write(long offset, MemorySegment source) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment staging =
          source.isNative() ? source : arena.allocate(source.byteSize(), 16).copyFrom(source);
      context.transfer(Call.WRITE_IMAGE, handle, Context.BLOCKING, origin, extent, 0L, 0L, staging);
    }
  }

  @Override
  public boolean isAlive() {
    return true;
  }

  @Override
  public void free() {
    context.cl.release(Call.RELEASE_MEMORY, handle);
  }
}
