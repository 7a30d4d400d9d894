package dev.clove.formats;

import java.awt.image.DataBuffer;
import java.awt.image.Raster;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;

/**
 * A picture's samples as its file holds them.
 *
 * @param raster {@code channels} bands of colour, and then perhaps alpha
 * @param orientation EXIF's code, from 1 to 8
 */
record StoredPicture(
    Raster raster, int channels, Alpha alpha, ColorEncoding encoding, int orientation) {
  enum Alpha {
    NONE,
    STRAIGHT,
    PREMULTIPLIED
  }

  HostArray toLinear(Arena arena) {
    HostArray result = allocate(arena, ElementType.FLOAT32);
    ColorEncoding decoder = fastEncoding();
    double[] colors = new double[raster.getWidth() * channels];
    float[] rgba = new float[raster.getWidth() * 4];
    for (int y = 0; y < raster.getHeight(); y++) {
      readRow(y, colors, rgba);
      decoder.toLinear(colors, channels, rgba);
      place(y, MemorySegment.ofArray(rgba), result.data(), ValueLayout.JAVA_FLOAT.byteSize() * 4);
    }
    return result;
  }

  HostArray toBytes(Arena arena) {
    HostArray result = allocate(arena, ElementType.UINT8);
    boolean stored = channels <= 3 && !isFloatingPoint();
    double[] colors = new double[raster.getWidth() * channels];
    float[] rgba = new float[raster.getWidth() * 4];
    byte[] bytes = new byte[rgba.length];
    for (int y = 0; y < raster.getHeight(); y++) {
      readRow(y, colors, rgba);
      (stored ? ColorEncoding.LINEAR : encoding).toLinear(colors, channels, rgba);
      for (int i = 0; i < rgba.length; i++) {
        bytes[i] =
            (byte) Srgb.quantise(stored || i % 4 == 3 ? rgba[i] : Srgb.fromLinear(rgba[i]), 255);
      }
      place(y, MemorySegment.ofArray(bytes), result.data(), 4);
    }
    return result;
  }

  private ColorEncoding fastEncoding() {
    boolean onLevels =
        alpha != Alpha.PREMULTIPLIED
            && raster.getTransferType() != DataBuffer.TYPE_SHORT
            && Arrays.stream(raster.getSampleModel().getSampleSize())
                .allMatch(bits -> bits == 8 || bits == 16);
    return onLevels && encoding instanceof ColorEncoding.Curves curves
        ? curves.tabulated((int) fullScale(0))
        : encoding;
  }

  /** Gives a row's colours with 1 as full scale and alpha divided out, and its alpha. */
  private void readRow(int y, double[] colors, float[] rgba) {
    int width = raster.getWidth();
    double[] opacity = alpha == Alpha.NONE ? null : readBand(y, channels);
    for (int x = 0; x < width; x++) {
      rgba[4 * x + 3] = opacity == null ? 1 : (float) opacity[x];
    }
    for (int c = 0; c < channels; c++) {
      double[] band = readBand(y, c);
      for (int x = 0; x < width; x++) {
        boolean divide = alpha == Alpha.PREMULTIPLIED && rgba[4 * x + 3] != 0;
        colors[x * channels + c] = divide ? band[x] / rgba[4 * x + 3] : band[x];
      }
    }
  }

  private double[] readBand(int y, int band) {
    double[] samples =
        raster.getSamples(0, y, raster.getWidth(), 1, band, new double[raster.getWidth()]);
    double scale = fullScale(band);
    boolean unsignedInt = raster.getTransferType() == DataBuffer.TYPE_INT;
    for (int x = 0; x < samples.length; x++) {
      samples[x] = (unsignedInt && samples[x] < 0 ? samples[x] + 0x1p32 : samples[x]) / scale;
    }
    return samples;
  }

  private double fullScale(int band) {
    if (isFloatingPoint()) {
      return 1;
    }
    return raster.getTransferType() == DataBuffer.TYPE_SHORT
        ? Short.MAX_VALUE
        : Math.scalb(1.0, raster.getSampleModel().getSampleSize(band)) - 1;
  }

  private boolean isFloatingPoint() {
    return raster.getTransferType() == DataBuffer.TYPE_FLOAT;
  }

  private HostArray allocate(Arena arena, ElementType type) {
    return orientation >= 5
        ? HostArray.zeros(arena, type, raster.getWidth(), raster.getHeight(), 4)
        : HostArray.zeros(arena, type, raster.getHeight(), raster.getWidth(), 4);
  }

  /** Copies a stored row to where it belongs in the upright picture. */
  private void place(int y, MemorySegment row, MemorySegment upright, long pixelBytes) {
    long width = raster.getWidth();
    long height = raster.getHeight();
    if (orientation == 1) {
      upright.asSlice(y * width * pixelBytes).copyFrom(row);
      return;
    }
    boolean flipX = orientation == 2 || orientation == 3 || orientation >= 7;
    boolean flipY = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    long v = flipY ? height - 1 - y : y;
    for (long x = 0; x < width; x++) {
      long u = flipX ? width - 1 - x : x;
      long pixel = orientation >= 5 ? u * height + v : v * width + u;
      MemorySegment.copy(row, x * pixelBytes, upright, pixel * pixelBytes, pixelBytes);
    }
  }
}
