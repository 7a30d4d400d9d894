package dev.clove.formats;

import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import dev.clove.formats.Pictures.Depth;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads what a TIFF file's tags say about its first picture. */
final class TiffFile {
  // PhotometricInterpretation
  static final int WHITE_IS_ZERO = 0;
  static final int BLACK_IS_ZERO = 1;
  static final int RGB = 2;
  static final int PALETTE = 3;
  static final int INKS = 5;
  static final int YCBCR = 6;

  // SampleFormat
  static final int UNSIGNED = 1;
  static final int SIGNED = 2;
  static final int FLOATS = 3;

  // ExtraSamples
  static final int PREMULTIPLIED_ALPHA = 1;
  static final int STRAIGHT_ALPHA = 2;

  private static final int MAX_SAMPLES = 64;

  private TiffFile() {}

  static RowSource open(Path file, Bytes bytes) throws IOException {
    TiffDirectory tags = TiffDirectory.first(bytes);
    long width = tags.number(TIFF.TAG_IMAGE_WIDTH, 0);
    long height = tags.number(TIFF.TAG_IMAGE_HEIGHT, 0);
    Layout.checkSize(file, width, height);
    long samples = tags.number(TIFF.TAG_SAMPLES_PER_PIXEL, 1);
    if (samples < 1 || samples > MAX_SAMPLES) {
      throw new Unreadable(
          "has %s samples a pixel; the limit is %s".formatted(samples, MAX_SAMPLES));
    }
    TiffBlocks blocks = TiffBlocks.of(tags, (int) width, (int) height, (int) samples);
    var compression = new TiffCompression(tags);
    int photometric =
        (int) tags.number(TIFF.TAG_PHOTOMETRIC_INTERPRETATION, samples < 3 ? BLACK_IS_ZERO : RGB);
    int colors =
        switch (photometric) {
          case WHITE_IS_ZERO, BLACK_IS_ZERO, PALETTE -> 1;
          case INKS -> 4;
          default -> 3;
        };
    boolean indexed = photometric == PALETTE;
    byte[] profile = Profiles.ifFor(indexed ? 3 : colors, tags.data(TIFF.TAG_ICC_PROFILE));
    var metadata = new PictureMetadata(profile, Exif.extract(tags));
    int orientation = Exif.orientation(tags);
    long[] bits = tags.numbers(TIFF.TAG_BITS_PER_SAMPLE);
    boolean streams =
        compression.streams()
            && Arrays.stream(bits).allMatch(size -> size == bits[0] && (size <= 8 || !indexed))
            && (photometric <= PALETTE || photometric == INKS || compression.givesRgbForYcbcr());
    if (!streams) {
      return ImageIoRows.open(file, tags.bytes(), orientation, metadata);
    }
    if (samples < colors) {
      throw new Unreadable(
          "is damaged: it has %s samples for %s colours".formatted(samples, colors));
    }

    Packing packing = packing(tags, (int) samples / blocks.planes());
    long extra = samples > colors ? tags.number(TIFF.TAG_EXTRA_SAMPLES, STRAIGHT_ALPHA) : 0;
    boolean alpha = extra == STRAIGHT_ALPHA || extra == PREMULTIPLIED_ALPHA;
    var format =
        new PixelFormat(
            packing.depth(),
            Channels.of(indexed ? 3 : colors, alpha),
            extra == PREMULTIPLIED_ALPHA,
            encoding(profile, colors, packing));
    var layout = new Layout((int) width, (int) height, format, orientation, metadata);
    if (!indexed) {
      return new TiffRows(tags, layout, blocks, packing, compression);
    }
    PixelFormat indices = PixelFormat.standard(Depth.EIGHT_BIT, Channels.of(1, alpha));
    var rows =
        new TiffRows(
            tags, new Layout((int) width, (int) height, indices), blocks, packing, compression);
    return new PaletteRows(rows, layout, packing.bits(), palette(tags, packing.bits()));
  }

  private static Packing packing(TiffDirectory tags, int samples) throws IOException {
    long bits = tags.number(TIFF.TAG_BITS_PER_SAMPLE, 1);
    long code = tags.number(TIFF.TAG_SAMPLE_FORMAT, UNSIGNED);
    // Programs disagree on the byte order of the sizes between 16 and 32.
    boolean known =
        code == FLOATS
            ? bits == 16 || bits == 32 || bits == 64
            : code <= 4 && ((bits >= 1 && bits <= 16) || bits == 32);
    if (!known) {
      throw new Unreadable(
          "has samples of %s bits in format %s; integers of 1 to 16 or 32 bits and floats of 16, 32 or 64 are read"
              .formatted(bits, code));
    }
    Packing.Kind kind =
        code == FLOATS
            ? Packing.Kind.FLOAT
            : code == SIGNED ? Packing.Kind.SIGNED : Packing.Kind.UNSIGNED;
    return new Packing((int) bits, kind, tags.order(), samples);
  }

  private static ColorEncoding encoding(byte @Nullable [] profile, int colors, Packing packing)
      throws IOException {
    if (profile != null) {
      return Profiles.embedded(profile);
    }
    if (colors == 4) {
      return new ColorEncoding.PlainInks();
    }
    return packing.kind() == Packing.Kind.FLOAT ? ColorEncoding.LINEAR : ColorEncoding.SRGB;
  }

  /** The map lists all reds, all greens and all blues, in 16 bits or, from old programs, in 8. */
  private static byte[] palette(TiffDirectory tags, int bits) throws IOException {
    long[] map = tags.numbers(TIFF.TAG_COLOR_MAP);
    int shift = Arrays.stream(map).allMatch(level -> level < 256) ? 0 : 8;
    int count = 1 << bits;
    byte[] rgba = new byte[4 * count];
    for (int index = 0; index < count; index++) {
      for (int c = 0; c < 3; c++) {
        rgba[4 * index + c] = (byte) (map[c * count + index] >> shift);
      }
    }
    return rgba;
  }
}
