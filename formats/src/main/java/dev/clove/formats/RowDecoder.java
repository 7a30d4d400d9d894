package dev.clove.formats;

import dev.clove.formats.Pictures.Depth;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** Turns rows of one format into linear RGBA with sRGB's primaries and straight alpha. */
final class RowDecoder {
  private final PixelFormat format;
  private final int width;

  /** Each colour's linear light by level, where the curves can be looked up. */
  private final float @Nullable [][] tables;

  private final double[] colors;

  RowDecoder(PixelFormat format, int width) {
    this.format = format;
    this.width = width;
    tables =
        format.depth() != Depth.FLOAT
                && !format.premultiplied()
                && format.encoding() instanceof ColorEncoding.Curves curves
            ? curves.each(curve -> curve.table(format.depth().maxLevel())).toArray(float[][]::new)
            : null;
    colors = new double[tables == null ? width * format.channels().colors() : 0];
  }

  void decode(byte[] row, float[] rgba) {
    if (format.equals(PixelFormat.standard(Depth.FLOAT, Channels.RGBA))) {
      ByteBuffer.wrap(row).order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer().get(rgba);
    } else if (tables != null && format.encoding() instanceof ColorEncoding.Curves curves) {
      lookUp(row, tables[0], tables[1], tables[2], rgba);
      curves.toSrgbPrimaries(rgba);
    } else {
      normalise(row, rgba);
      format.encoding().toLinear(colors, format.channels().colors(), rgba);
    }
  }

  private void lookUp(byte[] row, float[] red, float[] green, float[] blue, float[] rgba) {
    boolean wide = format.depth().isWide();
    boolean alpha = format.channels().hasAlpha();
    float max = format.depth().maxLevel();
    int count = format.channels().count();
    int step = format.channels().colors() == 1 ? 0 : 1;
    for (int in = 0, out = 0; out < rgba.length; in += count, out += 4) {
      rgba[out] = red[Samples.level(row, in, wide)];
      rgba[out + 1] = green[Samples.level(row, in + step, wide)];
      rgba[out + 2] = blue[Samples.level(row, in + 2 * step, wide)];
      rgba[out + 3] = alpha ? Samples.level(row, in + count - 1, wide) / max : 1;
    }
  }

  /** Gives the colours with 1 as full scale and alpha divided out, and the alpha. */
  private void normalise(byte[] row, float[] rgba) {
    Channels channels = format.channels();
    Depth depth = format.depth();
    for (int x = 0, in = 0, out = 0; x < width; x++, in += channels.count()) {
      double alpha = channels.hasAlpha() ? Samples.get(row, in + channels.colors(), depth) : 1;
      rgba[4 * x + 3] = (float) alpha;
      for (int c = 0; c < channels.colors(); c++) {
        double value = Samples.get(row, in + c, depth);
        colors[out++] = format.premultiplied() && alpha != 0 ? value / alpha : value;
      }
    }
  }
}
