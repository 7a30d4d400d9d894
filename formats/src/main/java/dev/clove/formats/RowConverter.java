package dev.clove.formats;

import dev.clove.formats.Pictures.Depth;
import org.jspecify.annotations.Nullable;

/** Converts rows between two formats: by moving samples where it can, else through linear light. */
final class RowConverter {
  private final PixelFormat from;
  private final PixelFormat to;
  private final int width;
  private final byte[] converted;
  private @Nullable Detour detour;

  private record Detour(RowDecoder decoder, float[] rgba, RowEncoder encoder) {}

  RowConverter(PixelFormat from, PixelFormat to, int width) {
    this.from = from;
    this.to = to;
    this.width = width;
    converted = new byte[from.equals(to) ? 0 : width * to.pixelBytes()];
  }

  boolean converts(PixelFormat source, PixelFormat target) {
    return from.equals(source) && to.equals(target);
  }

  /** The row in the other format, valid until the next call. It may be {@code row} itself. */
  byte[] convert(byte[] row) {
    if (from.equals(to)) {
      return row;
    }
    boolean sameLevels =
        from.depth() == to.depth()
            && from.depth() != Depth.FLOAT
            && !from.premultiplied()
            && from.encoding().equals(to.encoding());
    if (!sameLevels || !rearrange(row)) {
      if (detour == null) {
        detour = new Detour(new RowDecoder(from, width), new float[4 * width], new RowEncoder(to));
      }
      detour.decoder.decode(row, detour.rgba);
      detour.encoder.encode(detour.rgba, converted);
    }
    return converted;
  }

  /** Adds or drops channels, and gives up at a pixel that needs one which is dropped. */
  private boolean rearrange(byte[] row) {
    if (!from.depth().isWide()
        && from.channels() == Channels.RGB
        && to.channels() == Channels.RGBA) {
      addAlpha(row);
      return true;
    }
    if (!from.depth().isWide()
        && from.channels() == Channels.RGBA
        && to.channels() == Channels.RGB) {
      return dropAlpha(row);
    }
    boolean wide = from.depth().isWide();
    int opaque = from.depth().maxLevel();
    int count = from.channels().count();
    int step = from.channels().colors() == 1 ? 0 : 1;
    boolean readAlpha = from.channels().hasAlpha();
    boolean color = to.channels().colors() == 3;
    boolean writeAlpha = to.channels().hasAlpha();
    for (int x = 0, in = 0, out = 0; x < width; x++, in += count) {
      int red = Samples.level(row, in, wide);
      int green = Samples.level(row, in + step, wide);
      int blue = Samples.level(row, in + 2 * step, wide);
      int alpha = readAlpha ? Samples.level(row, in + count - 1, wide) : opaque;
      Samples.setLevel(converted, out++, wide, red);
      if (color) {
        Samples.setLevel(converted, out++, wide, green);
        Samples.setLevel(converted, out++, wide, blue);
      } else if (red != green || red != blue) {
        return false;
      }
      if (writeAlpha) {
        Samples.setLevel(converted, out++, wide, alpha);
      } else if (alpha != opaque) {
        return false;
      }
    }
    return true;
  }

  // These two serve nearly every photograph.

  private void addAlpha(byte[] row) {
    for (int x = 0; x < width; x++) {
      converted[4 * x] = row[3 * x];
      converted[4 * x + 1] = row[3 * x + 1];
      converted[4 * x + 2] = row[3 * x + 2];
      converted[4 * x + 3] = -1;
    }
  }

  private boolean dropAlpha(byte[] row) {
    int everyAlpha = -1;
    for (int x = 0; x < width; x++) {
      converted[3 * x] = row[4 * x];
      converted[3 * x + 1] = row[4 * x + 1];
      converted[3 * x + 2] = row[4 * x + 2];
      everyAlpha &= row[4 * x + 3];
    }
    return everyAlpha == -1;
  }
}
