package dev.clove.formats;

import java.io.IOException;

/** Looks up rows of 8-bit grey, and perhaps alpha, in a palette. */
final class PaletteRows implements RowSource {
  private final RowSource source;
  private final Layout layout;
  private final byte[] indices;
  private final byte[] colors = new byte[4 * 256];

  /**
   * Wraps a source whose levels are indices.
   *
   * @param bits of an index in the file, before it was scaled to a level
   * @param rgba four bytes for each index
   */
  PaletteRows(RowSource source, Layout layout, int bits, byte[] rgba) {
    this.source = source;
    this.layout = layout;
    indices = new byte[source.layout().rowBytes()];
    int max = (1 << bits) - 1;
    for (int index = 0; index <= max; index++) {
      System.arraycopy(rgba, 4 * index, colors, 4 * Srgb.quantise((double) index / max, 255), 4);
    }
  }

  @Override
  public Layout layout() {
    return layout;
  }

  @Override
  public void read(int y, byte[] row) throws IOException {
    source.read(y, indices);
    boolean ownAlpha = source.layout().format().channels().hasAlpha();
    boolean alpha = layout.format().channels().hasAlpha();
    for (int in = 0, out = 0; out < row.length; ) {
      int color = 4 * (indices[in++] & 0xff);
      row[out++] = colors[color];
      row[out++] = colors[color + 1];
      row[out++] = colors[color + 2];
      if (alpha) {
        row[out++] = ownAlpha ? indices[in++] : colors[color + 3];
      }
    }
  }

  @Override
  public void close() throws IOException {
    source.close();
  }
}
