package dev.clove.formats;

import java.awt.color.ColorSpace;
import java.awt.color.ICC_ColorSpace;
import java.awt.image.ColorConvertOp;
import java.awt.image.DataBuffer;
import java.awt.image.Raster;
import java.awt.image.WritableRaster;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/** What a picture's stored colour samples mean. */
sealed interface ColorEncoding {
  Curves SRGB = Curves.of(Srgb::toLinear);
  Curves LINEAR = Curves.of(value -> value);

  /**
   * Turns a row of pixels into linear light with sRGB's primaries.
   *
   * @param colors {@code channels} samples a pixel, with 1 as full scale
   * @param rgba four values a pixel, whose alpha is left alone
   */
  void toLinear(double[] colors, int channels, float[] rgba);

  /** Grey or RGB: a curve for each channel, then a 3×3 matrix unless the primaries are sRGB's. */
  record Curves(List<DoubleUnaryOperator> curves, double @Nullable [] matrix)
      implements ColorEncoding {
    static Curves of(DoubleUnaryOperator curve) {
      return new Curves(List.of(curve, curve, curve), null);
    }

    /** The same, faster, for samples that are multiples of {@code 1 / max}. */
    Curves tabulated(int max) {
      return new Curves(curves.stream().map(curve -> tabulate(curve, max)).toList(), matrix);
    }

    private static DoubleUnaryOperator tabulate(DoubleUnaryOperator curve, int max) {
      double[] table = new double[max + 1];
      Arrays.setAll(table, level -> curve.applyAsDouble((double) level / max));
      return value -> table[Srgb.quantise(value, max)];
    }

    @Override
    public void toLinear(double[] colors, int channels, float[] rgba) {
      int step = channels == 1 ? 0 : 1;
      double[] m = matrix;
      for (int in = 0, out = 0; out < rgba.length; in += channels, out += 4) {
        double r = curves.get(0).applyAsDouble(colors[in]);
        double g = curves.get(1).applyAsDouble(colors[in + step]);
        double b = curves.get(2).applyAsDouble(colors[in + 2 * step]);
        rgba[out] = (float) (m == null ? r : m[0] * r + m[1] * g + m[2] * b);
        rgba[out + 1] = (float) (m == null ? g : m[3] * r + m[4] * g + m[5] * b);
        rgba[out + 2] = (float) (m == null ? b : m[6] * r + m[7] * g + m[8] * b);
      }
    }
  }

  /** CMYK without a profile: each ink takes away its share of an sRGB channel. */
  record PlainInks() implements ColorEncoding {
    @Override
    public void toLinear(double[] colors, int channels, float[] rgba) {
      for (int pixel = 0; pixel < rgba.length; pixel += 4) {
        for (int c = pixel; c < pixel + 3; c++) {
          rgba[c] = (float) Srgb.toLinear((1 - colors[c]) * (1 - colors[pixel + 3]));
        }
      }
    }
  }

  /** A profile made of lookup tables. The JDK applies it, in 16 bits and within sRGB's gamut. */
  record Lookup(ColorConvertOp toSrgb) implements ColorEncoding {
    private static final int MAX = 65535;

    static Lookup of(ICC_ColorSpace space) {
      return new Lookup(
          new ColorConvertOp(space, ColorSpace.getInstance(ColorSpace.CS_sRGB), null));
    }

    @Override
    public void toLinear(double[] colors, int channels, float[] rgba) {
      int width = rgba.length / 4;
      WritableRaster row = row(width, channels);
      row.setPixels(
          0, 0, width, 1, Arrays.stream(colors).mapToInt(v -> Srgb.quantise(v, MAX)).toArray());
      Raster srgb = toSrgb.filter(row, row(width, 3));
      for (int x = 0; x < width; x++) {
        for (int c = 0; c < 3; c++) {
          rgba[4 * x + c] = (float) Srgb.toLinear(srgb.getSampleDouble(x, 0, c) / MAX);
        }
      }
    }

    private static WritableRaster row(int width, int channels) {
      return Raster.createInterleavedRaster(DataBuffer.TYPE_USHORT, width, 1, channels, null);
    }
  }
}
