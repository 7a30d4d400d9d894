package dev.clove.formats;

import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import java.awt.image.BandedSampleModel;
import java.awt.image.DataBuffer;
import java.awt.image.Raster;
import java.awt.image.WritableRaster;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.InflaterInputStream;
import javax.imageio.stream.ImageInputStream;

/**
 * Decodes TIFFs of 16-, 32- and 64-bit floats. TwelveMonkeys clamps these to [0, 1], and the JDK
 * knows neither BigTIFF nor the floating-point predictor.
 */
final class FloatTiff {
  private static final int LZW_CLEAR = 256;
  private static final int LZW_END = 257;

  private FloatTiff() {}

  static Raster read(ImageInputStream in, TiffTags tags) throws IOException {
    int width = Math.toIntExact(tags.number(TIFF.TAG_IMAGE_WIDTH, 0));
    int height = Math.toIntExact(tags.number(TIFF.TAG_IMAGE_HEIGHT, 0));
    int bands = (int) tags.number(TIFF.TAG_SAMPLES_PER_PIXEL, 1);
    int size = (int) tags.number(TIFF.TAG_BITS_PER_SAMPLE, 0) / 8;
    long predictor = tags.number(TIFF.TAG_PREDICTOR, 1);
    if ((size != 2 && size != 4 && size != 8) || predictor == 2) {
      throw new IOException("its floats must have 16, 32 or 64 bits, and predictor 1 or 3");
    }
    // A strip is a tile as wide as the picture.
    boolean tiled = tags.number(TIFF.TAG_TILE_WIDTH, 0) > 0;
    int tileWidth = (int) tags.number(TIFF.TAG_TILE_WIDTH, width);
    int tileHeight =
        (int)
            Math.min(
                height,
                tags.number(tiled ? TIFF.TAG_TILE_HEIGTH : TIFF.TAG_ROWS_PER_STRIP, height));
    long[] offsets = tags.numbers(tiled ? TIFF.TAG_TILE_OFFSETS : TIFF.TAG_STRIP_OFFSETS);
    long[] counts = tags.numbers(tiled ? TIFF.TAG_TILE_BYTE_COUNTS : TIFF.TAG_STRIP_BYTE_COUNTS);
    int interleaved = tags.number(TIFF.TAG_PLANAR_CONFIGURATION, 1) == 2 ? 1 : bands;
    int rowBytes = Math.multiplyExact(tileWidth, interleaved * size);
    WritableRaster raster =
        Raster.createWritableRaster(
            new BandedSampleModel(DataBuffer.TYPE_FLOAT, width, height, bands), null);

    int tile = 0;
    for (int plane = 0; plane < bands; plane += interleaved) {
      for (int top = 0; top < height; top += tileHeight) {
        for (int left = 0; left < width; left += tileWidth, tile++) {
          int rows = Math.min(tileHeight, height - top);
          byte[] packed = new byte[Math.toIntExact(counts[tile])];
          in.seek(offsets[tile]);
          in.readFully(packed);
          byte[] bytes = expand(packed, tags, Math.multiplyExact(rows, rowBytes));
          for (int y = 0; y < rows; y++) {
            ByteBuffer row =
                ByteBuffer.wrap(bytes).slice(y * rowBytes, rowBytes).order(tags.order());
            if (predictor == 3) {
              row = undoPredictor(row, interleaved, size);
            }
            for (int x = left; x < Math.min(width, left + tileWidth); x++) {
              for (int band = plane; band < plane + interleaved; band++) {
                raster.setSample(x, top + y, band, next(row, size));
              }
            }
          }
        }
      }
    }
    return raster;
  }

  private static float next(ByteBuffer row, int size) {
    return switch (size) {
      case 2 -> Float.float16ToFloat(row.getShort());
      case 4 -> row.getFloat();
      default -> (float) row.getDouble();
    };
  }

  /** Predictor 3 stores a row's most significant bytes first, and each byte as a difference. */
  private static ByteBuffer undoPredictor(ByteBuffer row, int stride, int size) {
    int length = row.remaining();
    for (int i = stride; i < length; i++) {
      row.put(i, (byte) (row.get(i) + row.get(i - stride)));
    }
    ByteBuffer values = ByteBuffer.allocate(length).order(ByteOrder.BIG_ENDIAN);
    for (int i = 0; i < length; i++) {
      values.put(i, row.get((i % size) * (length / size) + i / size));
    }
    return values;
  }

  private static byte[] expand(byte[] packed, TiffTags tags, int length) throws IOException {
    int compression = (int) tags.number(TIFF.TAG_COMPRESSION, 1);
    return switch (compression) {
      case 1 -> packed;
      case 5 -> lzw(packed, length);
      case 8, 32946 -> {
        try (var in = new InflaterInputStream(new ByteArrayInputStream(packed))) {
          yield in.readNBytes(length);
        }
      }
      default ->
          throw new IOException(
              "its floats use compression " + compression + "; save it with Deflate, LZW or none");
    };
  }

  /** Each table entry is a run of the output: one code's bytes and the first of the next code's. */
  private static byte[] lzw(byte[] packed, int length) throws IOException {
    byte[] out = new byte[length];
    int[] starts = new int[4096];
    int[] lengths = new int[4096];
    int entries = LZW_END + 1;
    int bits = 0;
    int available = 0;
    for (int read = 0, written = 0; written < length; ) {
      int codeBits = Math.min(12, Integer.SIZE - Integer.numberOfLeadingZeros(entries));
      for (; available < codeBits; available += 8) {
        bits = (bits << 8) | (packed[read++] & 0xff);
      }
      available -= codeBits;
      int code = (bits >> available) & ((1 << codeBits) - 1);
      if (code == LZW_CLEAR) {
        entries = LZW_END + 1;
        continue;
      }
      if (code == LZW_END || code >= entries) {
        throw new IOException("its LZW data is damaged");
      }
      int start = written;
      if (code < LZW_CLEAR) {
        out[written++] = (byte) code;
      } else {
        for (int i = 0; i < lengths[code] && written < length; i++) {
          out[written++] = out[starts[code] + i];
        }
      }
      if (entries < starts.length) {
        starts[entries] = start;
        lengths[entries++] = written - start + 1;
      }
    }
    return out;
  }
}
