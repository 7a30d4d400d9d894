package dev.clove.formats;

import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import java.awt.image.Raster;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.MemoryCacheImageInputStream;
import org.jspecify.annotations.Nullable;

/** Opens a TIFF's strips and tiles as streams of their decompressed bytes. */
final class TiffCompression {
  static final int UNCOMPRESSED = 1;
  private static final int LZW = 5;
  private static final int DCT = 7;
  static final int DEFLATE = 8;
  private static final int OLD_DEFLATE = 32946;
  private static final int PACK_BITS = 32773;
  private static final int BUFFER = 1 << 15;

  private final int code;
  private final boolean lowestBitFirst;
  private final boolean ycbcr;
  private final byte @Nullable [] jpegTables;

  TiffCompression(TiffDirectory tags) throws IOException {
    code = (int) tags.number(TIFF.TAG_COMPRESSION, UNCOMPRESSED);
    lowestBitFirst = tags.number(TIFF.TAG_FILL_ORDER, 1) == 2 && code != DCT;
    ycbcr =
        tags.number(TIFF.TAG_PHOTOMETRIC_INTERPRETATION, -1) == TiffFile.YCBCR
            && tags.number(TIFF.TAG_PLANAR_CONFIGURATION, 1) == 1;
    jpegTables = tags.data(TIFF.TAG_JPEG_TABLES);
    if (code < UNCOMPRESSED || (code > DEFLATE && code != OLD_DEFLATE && code != PACK_BITS)) {
      String name =
          switch (code) {
            case 33003, 33005, 34712 -> "JPEG 2000";
            case 34887 -> "LERC";
            case 34925 -> "LZMA";
            case 50000 -> "Zstandard";
            case 50001 -> "WebP";
            default -> "method " + code;
          };
      throw new Unreadable(
          "is compressed with " + name + "; save it with Deflate, LZW, PackBits, JPEG or none");
    }
  }

  /** The fax methods and the first form of JPEG are left to ImageIO. */
  boolean streams() {
    return code == UNCOMPRESSED || code == LZW || code >= DCT;
  }

  boolean predicts() {
    return code == LZW || code == DEFLATE || code == OLD_DEFLATE;
  }

  boolean givesRgbForYcbcr() {
    return code == DCT && ycbcr;
  }

  InputStream open(Bytes file, long offset, long length, int rowBytes, long size)
      throws IOException {
    if (code == DCT) {
      return new ByteArrayInputStream(jpeg(file.read(offset, length), rowBytes, size));
    }
    InputStream stored = file.stream(offset, length);
    InputStream in = lowestBitFirst ? reversed(stored) : stored;
    int buffer = Math.clamp(length, 1, BUFFER);
    return switch (code) {
      case LZW -> new LzwInputStream(in, buffer);
      case PACK_BITS -> new PackBitsInputStream(new BufferedInputStream(in, buffer));
      case DEFLATE, OLD_DEFLATE ->
          new InflaterInputStream(in, new Inflater(), buffer) {
            @Override
            public void close() {
              inf.end();
            }
          };
      default -> rowBytes < BUFFER / 2 ? new BufferedInputStream(in, buffer) : in;
    };
  }

  /** Reads on to a block's checksum, if it has one. */
  void verify(InputStream block) throws IOException {
    if (block instanceof InflaterInputStream) {
      block.transferTo(OutputStream.nullOutputStream());
    }
  }

  private static InputStream reversed(InputStream in) {
    return new BulkInputStream() {
      @Override
      public int read(byte[] into, int offset, int length) throws IOException {
        int count = in.read(into, offset, length);
        for (int i = offset; i < offset + count; i++) {
          into[i] = (byte) (Integer.reverse(into[i]) >>> 24);
        }
        return count;
      }
    };
  }

  /** The shared tables are a JPEG file of their own, so the markers between the two are dropped. */
  private byte[] jpeg(byte[] block, int rowBytes, long size) throws IOException {
    var whole = new ByteArrayOutputStream();
    int marker = 0;
    if (jpegTables != null) {
      marker = 2;
      whole.write(jpegTables, 0, jpegTables.length - marker);
    }
    whole.write(block, marker, block.length - marker);
    ImageReader reader = ImageIoSink.fromJdk(ImageIO.getImageReadersByFormatName("jpeg"));
    try (var in = new MemoryCacheImageInputStream(new ByteArrayInputStream(whole.toByteArray()))) {
      reader.setInput(in, true, true);
      if (reader.getWidth(0) > rowBytes
          || reader.getHeight(0) > Math.max(size / rowBytes, 1 << 10)) {
        throw new Unreadable("is damaged: a JPEG block is larger than its tags say");
      }
      Raster raster = ImageIoRows.strictly(reader, () -> reader.readRaster(0, null));
      if (raster.getWidth() * raster.getNumBands() != rowBytes) {
        throw new Unreadable("is damaged: a JPEG block is not as wide as its tags say");
      }
      byte[] samples =
          (byte[]) raster.getDataElements(0, 0, raster.getWidth(), raster.getHeight(), null);
      if (ycbcr) {
        toRgb(samples, raster.getNumBands());
      }
      return samples;
    } finally {
      reader.dispose();
    }
  }

  private static void toRgb(byte[] samples, int bands) {
    for (int i = 0; i < samples.length; i += bands) {
      float luma = (samples[i] & 0xff) + 0.5f;
      int blue = (samples[i + 1] & 0xff) - 128;
      int red = (samples[i + 2] & 0xff) - 128;
      samples[i] = (byte) Math.clamp((int) (luma + 1.402f * red), 0, 255);
      samples[i + 1] = (byte) Math.clamp((int) (luma - 0.344136f * blue - 0.714136f * red), 0, 255);
      samples[i + 2] = (byte) Math.clamp((int) (luma + 1.772f * blue), 0, 255);
    }
  }

  boolean isNone() {
    return code == UNCOMPRESSED;
  }
}
