package dev.clove.formats;

import dev.clove.formats.Pictures.Depth;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Turns linear RGBA into rows of grey or RGB with straight alpha, or flattened on white. */
final class RowEncoder {
  private final Depth depth;
  private final Channels channels;
  private final ColorEncoding.Curves curves;
  private final Levels[] levels;

  RowEncoder(PixelFormat format) {
    depth = format.depth();
    channels = format.channels();
    curves = (ColorEncoding.Curves) format.encoding();
    levels =
        depth == Depth.FLOAT
            ? new Levels[0]
            : curves.each(curve -> new Levels(curve, depth.maxLevel())).toArray(Levels[]::new);
  }

  /** Overwrites {@code rgba}. */
  void encode(float[] rgba, byte[] row) {
    if (channels.colors() == 3) {
      curves.fromSrgbPrimaries(rgba);
    }
    if (!channels.hasAlpha()) {
      flatten(rgba);
    }
    if (channels.colors() == 1) {
      luminanceToRed(rgba);
    }
    if (depth != Depth.FLOAT) {
      quantise(rgba, row);
    } else if (channels == Channels.RGBA && curves.isLinear()) {
      ByteBuffer.wrap(row).order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer().put(rgba);
    } else {
      evaluate(rgba, row);
    }
  }

  private void flatten(float[] rgba) {
    for (int pixel = 0; pixel < rgba.length; pixel += 4) {
      float alpha = rgba[pixel + 3];
      if (alpha >= 1) {
        continue;
      }
      for (int c = pixel; c < pixel + 3; c++) {
        float color = depth == Depth.FLOAT ? rgba[c] : Math.clamp(rgba[c], 0f, 1f);
        rgba[c] = alpha > 0 ? color * alpha + (1 - alpha) : 1;
      }
    }
  }

  /** The weights are those of sRGB's primaries under D50, as in ICC profiles and GEGL. */
  private static void luminanceToRed(float[] rgba) {
    for (int i = 0; i < rgba.length; i += 4) {
      if (rgba[i] != rgba[i + 1] || rgba[i] != rgba[i + 2]) {
        rgba[i] = (float) (0.2224884 * rgba[i] + 0.7169037 * rgba[i + 1] + 0.0606079 * rgba[i + 2]);
      }
    }
  }

  private void quantise(float[] rgba, byte[] row) {
    boolean wide = depth.isWide();
    int max = depth.maxLevel();
    boolean color = channels.colors() == 3;
    boolean alpha = channels.hasAlpha();
    for (int in = 0, out = 0; in < rgba.length; in += 4) {
      Samples.setLevel(row, out++, wide, levels[0].nearest(rgba[in]));
      if (color) {
        Samples.setLevel(row, out++, wide, levels[1].nearest(rgba[in + 1]));
        Samples.setLevel(row, out++, wide, levels[2].nearest(rgba[in + 2]));
      }
      if (alpha) {
        Samples.setLevel(row, out++, wide, Srgb.quantise(rgba[in + 3], max));
      }
    }
  }

  private void evaluate(float[] rgba, byte[] row) {
    for (int in = 0, out = 0; in < rgba.length; in += 4) {
      for (int c = 0; c < channels.colors(); c++) {
        double stored = curves.curves().get(c).fromLinear().applyAsDouble(rgba[in + c]);
        Samples.setReal(row, out++, (float) stored);
      }
      if (channels.hasAlpha()) {
        Samples.setReal(row, out++, rgba[in + 3]);
      }
    }
  }
}
