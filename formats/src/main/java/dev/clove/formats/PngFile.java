package dev.clove.formats;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;

/** Reads what a PNG file's chunks say about its pixels. A truncated file is found out here. */
final class PngFile {
  private static final Set<String> DESCRIPTIVE =
      Set.of("IHDR", "PLTE", "tRNS", "gAMA", "sRGB", "iCCP", "eXIf");

  /** Deflate shrinks nothing by more than this factor. */
  private static final int BEST_COMPRESSION = 1032;

  private static final int PALETTE = 1;
  private static final int COLOR = 2;
  private static final int ALPHA = 4;

  private PngFile() {}

  /** An animation is announced before the first pixels. */
  static boolean isAnimated(Bytes bytes) throws IOException {
    PngChunk chunk = PngChunk.at(bytes, PngChunk.FIRST);
    while (!Set.of("acTL", "IDAT", "IEND").contains(chunk.type())) {
      chunk = PngChunk.at(bytes, chunk.end());
    }
    return chunk.type().equals("acTL");
  }

  static RowSource open(Path file, Bytes bytes, int memoryLimit) throws IOException {
    Map<String, byte[]> chunks = new HashMap<>();
    for (PngChunk chunk = PngChunk.at(bytes, PngChunk.FIRST);
        !chunk.type().equals("IEND");
        chunk = PngChunk.at(bytes, chunk.end())) {
      if (DESCRIPTIVE.contains(chunk.type())) {
        chunks.putIfAbsent(chunk.type(), chunk.data());
      }
    }
    ByteBuffer header = ByteBuffer.wrap(required(chunks, "IHDR"));
    int width = header.getInt(0);
    int height = header.getInt(4);
    Layout.checkSize(file, Integer.toUnsignedLong(width), Integer.toUnsignedLong(height));
    int type = header.get(9);
    int bits = header.get(8);
    boolean indexed = (type & PALETTE) != 0;
    if (!Set.of(1, 2, 4, 8, 16).contains(bits) || (indexed && bits > 8)) {
      throw new Unreadable("is damaged: it claims samples of " + bits + " bits");
    }
    if (!Set.of(0, COLOR, COLOR | PALETTE, ALPHA, COLOR | ALPHA).contains(type)) {
      throw new Unreadable("is damaged: it claims a colour type that PNG lacks");
    }
    int colors = (type & COLOR) != 0 ? 3 : 1;
    Channels stored = Channels.of(indexed ? 1 : colors, (type & ALPHA) != 0);
    var packing = new Packing(bits, Packing.Kind.UNSIGNED, ByteOrder.BIG_ENDIAN, stored.count());
    bytes.require(0, (long) height * packing.bytes(width) / BEST_COMPRESSION);

    byte[] clear = stored.hasAlpha() ? null : chunks.get("tRNS");
    byte[] profile = Profiles.ifFor(colors, profile(chunks.get("iCCP")));
    byte[] exif = Exif.withoutPrefix(chunks.get("eXIf"));
    var format =
        new PixelFormat(
            packing.depth(),
            Channels.of(colors, stored.hasAlpha() || clear != null),
            false,
            profile != null ? Profiles.embedded(profile) : encoding(chunks));
    var layout =
        new Layout(
            width, height, format, Exif.orientation(exif), new PictureMetadata(profile, exif));
    if (!indexed && clear == null) {
      return new PngRows(bytes, layout, packing, memoryLimit);
    }
    var plain = new Layout(width, height, PixelFormat.standard(packing.depth(), stored));
    var rows = new PngRows(bytes, plain, packing, memoryLimit);
    return indexed || clear == null
        ? new PaletteRows(rows, layout, bits, palette(required(chunks, "PLTE"), clear))
        : new KeyedRows(rows, layout, key(clear, packing));
  }

  private static byte[] required(Map<String, byte[]> chunks, String type) throws Unreadable {
    byte[] data = chunks.get(type);
    if (data == null) {
      throw new Unreadable("is damaged: it has no " + type + " chunk");
    }
    return data;
  }

  private static byte[] palette(byte[] colors, byte @Nullable [] alpha) {
    byte[] rgba = new byte[4 * 256];
    for (int index = 0; index < 256; index++) {
      if (3 * index < colors.length) {
        System.arraycopy(colors, 3 * index, rgba, 4 * index, 3);
      }
      rgba[4 * index + 3] = alpha != null && index < alpha.length ? alpha[index] : -1;
    }
    return rgba;
  }

  /** The transparent colour as a pixel of a row. */
  private static byte[] key(byte[] clear, Packing packing) {
    byte[] key = new byte[packing.samples() * packing.depth().bytes()];
    int max = (1 << packing.bits()) - 1;
    for (int c = 0; c < packing.samples(); c++) {
      Samples.set(
          key, c, packing.depth(), (double) (ByteBuffer.wrap(clear).getChar(2 * c) & max) / max);
    }
    return key;
  }

  /** The chunk holds a name, a zero, the method of compression and the profile. */
  private static byte @Nullable [] profile(byte @Nullable [] chunk) throws IOException {
    if (chunk == null) {
      return null;
    }
    int start = new String(chunk, StandardCharsets.ISO_8859_1).indexOf(0) + 2;
    try (var in = new InflaterInputStream(new ByteArrayInputStream(chunk, start, chunk.length))) {
      return in.readNBytes(Profiles.MAX_BYTES);
    }
  }

  private static ColorEncoding encoding(Map<String, byte[]> chunks) {
    byte[] chunk = chunks.get("gAMA");
    int gamma = chunk == null || chunks.containsKey("sRGB") ? 0 : ByteBuffer.wrap(chunk).getInt();
    // Programs write 1/2.2 to mean sRGB.
    return gamma > 0 && Math.abs(gamma - 45455) > 500
        ? ColorEncoding.Curves.of(Curve.power(100000.0 / gamma))
        : ColorEncoding.SRGB;
  }
}
