package dev.clove.formats;

import java.awt.image.BufferedImage;
import java.lang.foreign.Arena;

/** Java's images to and from arrays of height × width × 4 with straight alpha. */
public final class BufferedImages {
  private BufferedImages() {}

  /** The pixels of any image: {@code uint8} or {@code uint16} sRGB, or linear {@code float32}. */
  public static HostArray toArray(BufferedImage image) {
    return ImageIoReader.stored(
            image, image.isAlphaPremultiplied(), ImageIoReader.encoding(image), 1)
        .toLinear(Arena.ofAuto());
  }

  /** A new image of one of {@link BufferedImage}'s types, from linear floats or sRGB integers. */
  public static BufferedImage toImage(HostArray pixels, int imageType) {
    int width = (int) pixels.shape()[1];
    var image = new BufferedImage(width, (int) pixels.shape()[0], imageType);
    boolean encoded = pixels.type().isInteger();
    double scale = encoded ? Math.scalb(1.0, 8 * pixels.type().bytes()) - 1 : 1;
    for (int pixel = 0; pixel < pixels.length() / 4; pixel++) {
      int argb = Srgb.quantise(pixels.getDouble(4L * pixel + 3) / scale, 255);
      for (int c = 0; c < 3; c++) {
        double value = pixels.getDouble(4L * pixel + c) / scale;
        argb = (argb << 8) | Srgb.quantise(encoded ? value : Srgb.fromLinear(value), 255);
      }
      image.setRGB(pixel % width, pixel / width, argb);
    }
    return image;
  }
}
