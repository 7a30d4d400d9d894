package dev.clove.formats;

import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import dev.clove.formats.Pictures.Depth;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/**
 * A TIFF's rows. Each block that a row crosses is an open stream, so memory grows with neither the
 * picture's height nor a strip's.
 */
final class TiffRows implements RowSource {
  private static final int DIFFERENCES = 2;
  private static final int FLOAT_DIFFERENCES = 3;

  /** Blocks up to this size take less memory decoded than their decoder does. */
  private static final int SMALL_BLOCK = 1 << 16;

  private static final int TALLEST_SEEKABLE = 512;

  private final Bytes file;
  private final Layout layout;
  private final TiffBlocks blocks;
  private final Packing packing;
  private final TiffCompression compression;
  private final long predictor;
  private final boolean inverted;
  private final byte[] packed;
  private final byte[] gathered;

  /** The blocks that hold row {@code next}, plane by plane. */
  private final List<InputStream> streams = new ArrayList<>();

  private int next;

  TiffRows(
      TiffDirectory tags,
      Layout layout,
      TiffBlocks blocks,
      Packing packing,
      TiffCompression compression)
      throws IOException {
    this.layout = layout;
    this.blocks = blocks;
    this.compression = compression;
    file = tags.bytes();
    predictor = compression.predicts() ? tags.number(TIFF.TAG_PREDICTOR, 1) : 1;
    if (predictor > FLOAT_DIFFERENCES || (predictor > 1 && packing.bits() % 8 != 0)) {
      throw new Unreadable(
          "uses predictor %s on samples of %s bits, which is not supported"
              .formatted(predictor, packing.bits()));
    }
    this.packing =
        predictor == FLOAT_DIFFERENCES
            ? new Packing(packing.bits(), packing.kind(), ByteOrder.BIG_ENDIAN, packing.samples())
            : packing;
    inverted = tags.number(TIFF.TAG_PHOTOMETRIC_INTERPRETATION, -1) == TiffFile.WHITE_IS_ZERO;
    packed = new byte[packing.bytes(blocks.width())];
    gathered = new byte[predictor == FLOAT_DIFFERENCES ? packed.length : 0];
  }

  @Override
  public Layout layout() {
    return layout;
  }

  @Override
  public void read(int y, byte[] row) throws IOException {
    seek(y);
    int count = layout.format().channels().count();
    int keep = Math.min(count, packing.samples());
    for (int i = 0; i < streams.size(); i++) {
      if (streams.get(i).readNBytes(packed, 0, packed.length) < packed.length) {
        throw endsEarly();
      }
      int left = (i % blocks.across()) * blocks.width();
      int pixels = Math.min(blocks.width(), layout.width() - left);
      packing.unpack(
          undoPredictor(), 0, pixels, keep, row, left * count + i / blocks.across(), count);
    }
    if (inverted) {
      Depth depth = layout.format().depth();
      for (int i = 0; i < layout.width() * count; i += count) {
        Samples.set(row, i, depth, 1 - Samples.get(row, i, depth));
      }
    }
    next = y + 1;
    if (next % blocks.height() == 0 || next == layout.height()) {
      for (InputStream stream : streams) {
        compression.verify(stream);
      }
      close();
    }
  }

  @Override
  public boolean isSeekable() {
    return blocks.height() <= TALLEST_SEEKABLE || compression.isNone();
  }

  private void seek(int y) throws IOException {
    int blockRow = y / blocks.height();
    if (streams.isEmpty() || y < next || blockRow != next / blocks.height()) {
      close();
      next = blockRow * blocks.height();
      int planes = Math.min(blocks.planes(), layout.format().channels().count());
      for (int plane = 0; plane < planes; plane++) {
        for (int column = 0; column < blocks.across(); column++) {
          streams.add(open(blocks.index(plane, blockRow, column)));
        }
      }
    }
    for (InputStream stream : streams) {
      stream.skipNBytes((long) (y - next) * packed.length);
    }
  }

  private InputStream open(int block) throws IOException {
    long size = (long) packed.length * blocks.height();
    InputStream stream =
        compression.open(
            file, blocks.offsets()[block], blocks.lengths()[block], packed.length, size);
    if (size > SMALL_BLOCK) {
      return stream;
    }
    try (stream) {
      int rows = Math.min(blocks.height(), layout.height() - next);
      byte[] whole = new byte[rows * packed.length];
      if (stream.readNBytes(whole, 0, whole.length) < whole.length) {
        throw endsEarly();
      }
      compression.verify(stream);
      return new ByteArrayInputStream(whole);
    }
  }

  private Unreadable endsEarly() {
    return new Unreadable(
        "is damaged: the pixels of stored row " + next + " or one near it are missing");
  }

  private byte[] undoPredictor() {
    int size = packing.bits() / 8;
    int stride = packing.samples();
    if (predictor == FLOAT_DIFFERENCES) {
      // The row holds its floats' highest bytes first, and each byte as a difference.
      sumBytes(stride);
      int count = packed.length / size;
      for (int part = 0; part < size; part++) {
        for (int i = 0; i < count; i++) {
          gathered[i * size + part] = packed[part * count + i];
        }
      }
      return gathered;
    }
    if (predictor == DIFFERENCES && size == 1) {
      sumBytes(stride);
    } else if (predictor == DIFFERENCES) {
      sumSamples(size, stride * size);
    }
    return packed;
  }

  private void sumBytes(int stride) {
    for (int i = stride; i < packed.length; i++) {
      packed[i] = (byte) (packed[i] + packed[i - stride]);
    }
  }

  private void sumSamples(int size, int stride) {
    int step = packing.order() == ByteOrder.LITTLE_ENDIAN ? 1 : -1;
    for (int lowest = stride + (step > 0 ? 0 : size - 1); lowest < packed.length; lowest += size) {
      for (int i = 0, at = lowest, sum = 0; i < size; i++, at += step) {
        sum = (sum >> 8) + (packed[at] & 0xff) + (packed[at - stride] & 0xff);
        packed[at] = (byte) sum;
      }
    }
  }

  @Override
  public void close() throws IOException {
    for (InputStream stream : streams) {
      stream.close();
    }
    streams.clear();
  }
}
