package dev.clove.formats;

import dev.clove.formats.Pictures.Depth;
import java.awt.Transparency;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.WritableRaster;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Iterator;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Encodes an array that {@link Pictures} has checked. */
final class ImageIoWriter {

  private ImageIoWriter() {}

  static void write(
      HostArray pixels, PictureFormat format, Depth depth, int quality, OutputStream out)
      throws IOException {
    ImageWriter writer = writer(format);
    try (var stream = new MemoryCacheImageOutputStream(out)) {
      ImageWriteParam options = writer.getDefaultWriteParam();
      if (format == PictureFormat.JPEG) {
        options.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
        options.setCompressionQuality(quality / 100f);
      }
      writer.setOutput(stream);
      writer.write(
          null, new IIOImage(image(pixels, format.hasAlpha(), depth), null, null), options);
    } finally {
      writer.dispose();
    }
  }

  /** The JDK's own writer, which stores samples as they are at every depth. */
  private static ImageWriter writer(PictureFormat format) {
    Iterator<ImageWriter> writers = ImageIO.getImageWritersByFormatName(format.name());
    ImageWriter writer = writers.next();
    while (writer.getClass().getModule() != ImageIO.class.getModule()) {
      writer = writers.next();
    }
    return writer;
  }

  private static BufferedImage image(HostArray pixels, boolean keepAlpha, Depth depth) {
    long[] shape = pixels.shape();
    int height = (int) shape[0];
    int width = (int) shape[1];
    int channels = shape.length == 2 ? 1 : (int) shape[2];
    int colors = channels < 3 ? 1 : 3;
    boolean alpha = keepAlpha && channels > colors;
    var model =
        new ComponentColorModel(
            ColorSpace.getInstance(colors == 1 ? ColorSpace.CS_GRAY : ColorSpace.CS_sRGB),
            alpha,
            false,
            alpha ? Transparency.TRANSLUCENT : Transparency.OPAQUE,
            switch (depth) {
              case EIGHT_BIT -> DataBuffer.TYPE_BYTE;
              case SIXTEEN_BIT -> DataBuffer.TYPE_USHORT;
              case FLOAT -> DataBuffer.TYPE_FLOAT;
            });
    WritableRaster raster = model.createCompatibleWritableRaster(width, height);
    boolean encoded = pixels.type().isInteger();
    double scale = encoded ? Math.scalb(1.0, 8 * pixels.type().bytes()) - 1 : 1;
    float[] row = new float[width * raster.getNumBands()];
    for (int y = 0; y < height; y++) {
      int next = 0;
      for (int x = 0; x < width; x++) {
        long pixel = ((long) y * width + x) * channels;
        double opacity = channels > colors ? pixels.getDouble(pixel + colors) / scale : 1;
        for (int c = 0; c < colors; c++) {
          double value = pixels.getDouble(pixel + c) / scale;
          row[next++] =
              alpha || opacity >= 1
                  ? store(value, encoded, depth)
                  : store(onWhite(encoded ? Srgb.toLinear(value) : value, opacity), false, depth);
        }
        if (alpha) {
          row[next++] = depth == Depth.FLOAT ? (float) opacity : level(opacity, depth);
        }
      }
      raster.setPixels(0, y, width, 1, row);
    }
    return new BufferedImage(model, raster, false, null);
  }

  private static double onWhite(double linear, double opacity) {
    return opacity > 0 ? Math.clamp(linear, 0, 1) * opacity + (1 - opacity) : 1;
  }

  /** Floats are stored as linear light, integers with the sRGB curve. */
  private static float store(double value, boolean encoded, Depth depth) {
    if (depth == Depth.FLOAT) {
      return (float) (encoded ? Srgb.toLinear(value) : value);
    }
    return level(encoded ? value : Srgb.fromLinear(value), depth);
  }

  private static float level(double value, Depth depth) {
    return Srgb.quantise(value, depth == Depth.EIGHT_BIT ? 255 : 65535);
  }
}
