package dev.clove.formats;

import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import dev.clove.formats.Pictures.Depth;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.stream.LongStream;

/** Writes uncompressed strips. Their places are known in advance, so the tags come first. */
final class TiffSink {
  private static final int STRIP_BYTES = 1 << 18;
  static final long CLASSIC_LIMIT = 0xffff_ffffL;

  private TiffSink() {}

  static RowSink open(Layout layout, OutputStream out) throws IOException {
    out.write(header(layout, header(layout, false).length + layout.bytes() > CLASSIC_LIMIT));
    return out::write;
  }

  static int rowsAStrip(Layout layout) {
    return Math.clamp(STRIP_BYTES / layout.rowBytes(), 1, layout.height());
  }

  /** Everything before the rows. */
  static byte[] header(Layout layout, boolean big) {
    long stripBytes = (long) rowsAStrip(layout) * layout.rowBytes();
    long[] counts = new long[Math.ceilDiv(layout.height(), rowsAStrip(layout))];
    Arrays.setAll(counts, strip -> Math.min(stripBytes, layout.bytes() - strip * stripBytes));
    return header(tags(layout), counts, big);
  }

  /** Those of an uncompressed picture, without the places of its strips. */
  static TiffTree tags(Layout layout) {
    Depth depth = layout.format().depth();
    Channels channels = layout.format().channels();
    TiffTree tags = layout.metadata().exif().map(Exif::tags).orElseGet(TiffTree::new);
    layout.metadata().profile().ifPresent(profile -> tags.put(TIFF.TAG_ICC_PROFILE, profile));
    tags.put(TIFF.TAG_IMAGE_WIDTH, TIFF.TYPE_LONG, layout.width());
    tags.put(TIFF.TAG_IMAGE_HEIGHT, TIFF.TYPE_LONG, layout.height());
    tags.put(TIFF.TAG_SAMPLES_PER_PIXEL, TIFF.TYPE_SHORT, channels.count());
    tags.put(TIFF.TAG_BITS_PER_SAMPLE, TIFF.TYPE_SHORT, each(channels, 8 * depth.bytes()));
    tags.put(
        TIFF.TAG_SAMPLE_FORMAT,
        TIFF.TYPE_SHORT,
        each(channels, depth == Depth.FLOAT ? TiffFile.FLOATS : TiffFile.UNSIGNED));
    tags.put(TIFF.TAG_COMPRESSION, TIFF.TYPE_SHORT, TiffCompression.UNCOMPRESSED);
    tags.put(
        TIFF.TAG_PHOTOMETRIC_INTERPRETATION,
        TIFF.TYPE_SHORT,
        channels.colors() == 1 ? TiffFile.BLACK_IS_ZERO : TiffFile.RGB);
    if (channels.hasAlpha()) {
      tags.put(TIFF.TAG_EXTRA_SAMPLES, TIFF.TYPE_SHORT, TiffFile.STRAIGHT_ALPHA);
    }
    tags.put(TIFF.TAG_ROWS_PER_STRIP, TIFF.TYPE_LONG, rowsAStrip(layout));
    return tags;
  }

  /** For strips of these sizes that follow it. Its length depends only on their number. */
  static byte[] header(TiffTree tags, long[] counts, boolean big) {
    tags.put(TIFF.TAG_STRIP_BYTE_COUNTS, TIFF.TYPE_LONG, counts);
    int offsetType = big ? TIFF.TYPE_LONG8 : TIFF.TYPE_LONG;
    long[] offsets = new long[counts.length];
    tags.put(TIFF.TAG_STRIP_OFFSETS, offsetType, offsets);
    int start = tags.toBytes(big).length;
    Arrays.setAll(offsets, strip -> strip == 0 ? start : counts[strip - 1]);
    Arrays.parallelPrefix(offsets, Long::sum);
    tags.put(TIFF.TAG_STRIP_OFFSETS, offsetType, offsets);
    return tags.toBytes(big);
  }

  private static long[] each(Channels channels, int value) {
    return LongStream.range(0, channels.count()).map(_ -> value).toArray();
  }
}
