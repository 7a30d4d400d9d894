package dev.clove.backend;

import dev.clove.DeviceException;
import dev.clove.ImageFormat;
import dev.clove.ImageShape;
import dev.clove.Sampler;

/** An argument that fits its parameter. */
public sealed interface Binding {
  /** A scalar, vector or struct, which nobody changes. */
  record Bytes(byte[] content) implements Binding {}

  /** A buffer or a slice. */
  record Region(Memory memory, long offset, long bytes) implements Binding {}

  /** The null pointer. */
  enum Null implements Binding {
    POINTER
  }

  /** Local memory. */
  record LocalBytes(long bytes) implements Binding {}

  /** An image: the whole of an image's memory, or a region of a buffer's. */
  record Pixels(Region region, ImageFormat format, ImageShape shape) implements Binding {
    /** The size of tightly packed pixels. */
    public static long bytesOf(ImageFormat format, ImageShape shape) {
      try {
        return Math.multiplyExact(shape.pixels(), format.pixelBytes());
      } catch (ArithmeticException overflow) {
        throw new DeviceException("no device has room for an image of " + shape, overflow);
      }
    }
  }

  /** A sampler. */
  record Sampling(Sampler sampler) implements Binding {}
}
