package dev.clove.formats;

import java.nio.file.Path;

/**
 * A picture as it is stored.
 *
 * @param orientation EXIF's code, from 1 to 8
 */
record Layout(
    int width, int height, PixelFormat format, int orientation, PictureMetadata metadata) {
  Layout(int width, int height, PixelFormat format) {
    this(width, height, format, 1, PictureMetadata.NONE);
  }

  int rowBytes() {
    return Math.multiplyExact(width, format.pixelBytes());
  }

  long bytes() {
    return (long) height * rowBytes();
  }

  static void checkSize(Path file, long width, long height) throws FormatException {
    if (Math.min(width, height) < 1 || Math.max(width, height) > Pictures.maxSide()) {
      throw new FormatException(
          file,
          "is %s x %s pixels; a picture's sides are from 1 to %s"
              .formatted(width, height, Pictures.maxSide()));
    }
  }

  /** Refuses a picture that ImageIO, which holds it whole, has no room for. */
  void checkFitsHeap(Path file) throws FormatException {
    long limit = Math.min(Integer.MAX_VALUE - 8, Runtime.getRuntime().maxMemory() / 2);
    if (bytes() > limit) {
      throw new FormatException(
          file,
          "is %s x %s pixels, and this format is held whole: that takes %s MB, and the limit is %s MB (2 GB, or half the Java heap)"
              .formatted(width, height, bytes() >> 20, limit >> 20));
    }
  }
}
