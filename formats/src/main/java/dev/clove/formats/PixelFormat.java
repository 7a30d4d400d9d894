package dev.clove.formats;

import dev.clove.formats.Pictures.Depth;

/** What the interleaved {@link Samples} of a row mean. */
record PixelFormat(Depth depth, Channels channels, boolean premultiplied, ColorEncoding encoding) {
  /** Straight alpha, with integers as sRGB and floats as linear light. */
  static PixelFormat standard(Depth depth, Channels channels) {
    return new PixelFormat(
        depth, channels, false, depth == Depth.FLOAT ? ColorEncoding.LINEAR : ColorEncoding.SRGB);
  }

  PixelFormat with(ColorEncoding other) {
    return new PixelFormat(depth, channels, premultiplied, other);
  }

  int pixelBytes() {
    return depth.bytes() * channels.count();
  }

  /** The standard depth that holds these pixels without loss. */
  Depth rowDepth() {
    return !premultiplied && encoding.equals(ColorEncoding.SRGB) ? depth : Depth.FLOAT;
  }
}
