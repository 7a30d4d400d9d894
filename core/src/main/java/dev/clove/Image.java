package dev.clove;

import dev.clove.backend.Binding.Pixels;
import dev.clove.backend.Binding.Region;
import java.lang.foreign.MemorySegment;

/**
 * Pixels that kernels read through samplers. {@link Device#image} makes images.
 *
 * <p>On the host, pixels lie row by row, then plane by plane or layer by layer, with no gaps. Reads
 * and writes wait as those of a {@link Buffer} do.
 */
public final class Image implements AutoCloseable {
  private final Allocation allocation;
  private final Pixels pixels;

  Image(Allocation allocation, ImageFormat format, ImageShape shape) {
    this(
        allocation,
        new Pixels(
            new Region(allocation.memory(), 0, Pixels.bytesOf(format, shape)), format, shape));
  }

  Image(Allocation allocation, Pixels pixels) {
    this.allocation = allocation;
    this.pixels = pixels;
  }

  static void checkOwnsPixels(ImageShape shape) {
    if (shape.kind() == ImageShape.Kind.IMAGE_1D_BUFFER) {
      throw new IllegalArgumentException("an image1d_buffer_t is made from a buffer, not a shape");
    }
  }

  static void checkSize(ImageFormat format, ImageShape shape, long bytes) {
    long expected = Pixels.bytesOf(format, shape);
    if (bytes != expected) {
      throw new IllegalArgumentException(
          "an image of %s %s pixels has %s bytes, not %s"
              .formatted(shape.pixels(), format, expected, bytes));
    }
  }

  /** The device that holds this image. */
  public Device device() {
    return allocation.device();
  }

  /** The format of its pixels. */
  public ImageFormat format() {
    return pixels.format();
  }

  /** Its kind and extents. */
  public ImageShape shape() {
    return pixels.shape();
  }

  /** The size of its pixels on the host. */
  public long bytes() {
    return pixels.region().bytes();
  }

  /** Copies the pixels into memory of the same size, such as {@code MemorySegment.ofArray(a)}. */
  public void read(MemorySegment target) {
    checkSize(format(), shape(), target.byteSize());
    allocation.read(pixels.region(), target);
  }

  /** Copies memory of the same size into the pixels. */
  public void write(MemorySegment source) {
    checkSize(format(), shape(), source.byteSize());
    allocation.write(pixels.region(), source);
  }

  /**
   * Waits for the commands that use this image, then frees it. Closing a view of a buffer does
   * nothing.
   */
  @Override
  public void close() {
    if (shape().kind() != ImageShape.Kind.IMAGE_1D_BUFFER) {
      allocation.close();
    }
  }

  Allocation allocation() {
    return allocation;
  }

  Pixels pixels() {
    return pixels;
  }

  @Override
  public String toString() {
    return "an " + shape().kind() + " of " + format();
  }
}
