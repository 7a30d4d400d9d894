package dev.clove.formats;

import java.awt.color.ColorSpace;
import java.awt.color.ICC_ColorSpace;
import java.awt.image.ColorConvertOp;
import java.awt.image.DataBuffer;
import java.awt.image.Raster;
import java.awt.image.WritableRaster;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a picture's stored colour samples mean. */
sealed interface ColorEncoding {
  Curves SRGB = Curves.of(Curve.SRGB);
  Curves LINEAR = Curves.of(Curve.LINEAR);

  /**
   * Turns a row of pixels into linear light with sRGB's primaries.
   *
   * @param colors {@code channels} samples a pixel, with 1 as full scale
   * @param rgba four values a pixel, whose alpha is left alone
   */
  void toLinear(double[] colors, int channels, float[] rgba);

  /** Grey or RGB: a curve for each channel, then a 3×3 matrix unless the primaries are sRGB's. */
  record Curves(List<Curve> curves, double @Nullable [] matrix) implements ColorEncoding {
    static Curves of(Curve curve) {
      return new Curves(List.of(curve, curve, curve), null);
    }

    boolean isLinear() {
      return curves.stream().allMatch(Curve.LINEAR::equals);
    }

    /** Something for each channel's curve, made once for curves that are the same. */
    <T> List<T> each(Function<Curve, T> make) {
      Map<Curve, T> made = new HashMap<>();
      return curves.stream().map(curve -> made.computeIfAbsent(curve, make)).toList();
    }

    @Override
    public void toLinear(double[] colors, int channels, float[] rgba) {
      for (int c = 0; c < 3; c++) {
        Curve curve = curves.get(c);
        for (int in = channels == 1 ? 0 : c, out = c; out < rgba.length; in += channels, out += 4) {
          rgba[out] = (float) curve.toLinear().applyAsDouble(colors[in]);
        }
      }
      toSrgbPrimaries(rgba);
    }

    void toSrgbPrimaries(float[] rgba) {
      if (matrix != null) {
        multiply(matrix, rgba);
      }
    }

    void fromSrgbPrimaries(float[] rgba) {
      if (matrix != null) {
        multiply(inverse(matrix), rgba);
      }
    }

    private static void multiply(double[] m, float[] rgba) {
      for (int i = 0; i < rgba.length; i += 4) {
        double r = rgba[i];
        double g = rgba[i + 1];
        double b = rgba[i + 2];
        rgba[i] = (float) (m[0] * r + m[1] * g + m[2] * b);
        rgba[i + 1] = (float) (m[3] * r + m[4] * g + m[5] * b);
        rgba[i + 2] = (float) (m[6] * r + m[7] * g + m[8] * b);
      }
    }

    /** The transposed cofactors over the determinant. */
    private static double[] inverse(double[] m) {
      double[] adjugate = new double[9];
      for (int row = 0; row < 3; row++) {
        int below = 3 * ((row + 1) % 3);
        int above = 3 * ((row + 2) % 3);
        for (int column = 0; column < 3; column++) {
          int right = (column + 1) % 3;
          int left = (column + 2) % 3;
          adjugate[3 * column + row] =
              m[below + right] * m[above + left] - m[below + left] * m[above + right];
        }
      }
      double determinant = m[0] * adjugate[0] + m[1] * adjugate[3] + m[2] * adjugate[6];
      return Arrays.stream(adjugate).map(value -> value / determinant).toArray();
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
