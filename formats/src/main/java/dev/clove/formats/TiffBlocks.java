package dev.clove.formats;

import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import java.io.IOException;
import java.util.Arrays;

/**
 * Where a TIFF's tiles are. A strip is a tile as wide as the picture.
 *
 * @param planes 1, or the number of samples in a pixel if each has tiles of its own
 */
record TiffBlocks(
    int width, int height, int across, int down, int planes, long[] offsets, long[] lengths) {
  /** Checks that every block lies within the file. */
  static TiffBlocks of(TiffDirectory tags, int pictureWidth, int pictureHeight, int samples)
      throws IOException {
    long width = tags.number(TIFF.TAG_TILE_WIDTH, pictureWidth);
    long height =
        tags.number(
            TIFF.TAG_TILE_HEIGTH,
            Math.min(pictureHeight, tags.number(TIFF.TAG_ROWS_PER_STRIP, pictureHeight)));
    if (Math.min(width, height) < 1 || Math.max(width, height) > Pictures.maxSide()) {
      throw new Unreadable(
          "is damaged: it claims tiles of %s x %s pixels".formatted(width, height));
    }
    boolean tiled = tags.has(TIFF.TAG_TILE_OFFSETS);
    long[] offsets = tags.numbers(tiled ? TIFF.TAG_TILE_OFFSETS : TIFF.TAG_STRIP_OFFSETS);
    long[] lengths = tags.numbers(tiled ? TIFF.TAG_TILE_BYTE_COUNTS : TIFF.TAG_STRIP_BYTE_COUNTS);
    if (lengths.length == 0) { // Old programs leave them out.
      lengths = Arrays.stream(offsets).map(offset -> tags.bytes().size() - offset).toArray();
    }
    int across = Math.ceilDiv(pictureWidth, (int) width);
    int down = Math.ceilDiv(pictureHeight, (int) height);
    int planes = tags.number(TIFF.TAG_PLANAR_CONFIGURATION, 1) == 2 ? samples : 1;
    long count = (long) across * down * planes;
    if (Math.min(offsets.length, lengths.length) < count) {
      throw new Unreadable("is damaged: it lists too few strips or tiles for its size");
    }
    for (int block = 0; block < count; block++) {
      tags.bytes().require(offsets[block], lengths[block]);
    }
    return new TiffBlocks((int) width, (int) height, across, down, planes, offsets, lengths);
  }

  int index(int plane, int row, int column) {
    return (plane * down + row) * across + column;
  }
}
