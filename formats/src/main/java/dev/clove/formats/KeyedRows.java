package dev.clove.formats;

import java.io.IOException;
import java.util.Arrays;

/** Adds alpha to rows in which one colour, the key, is transparent. */
final class KeyedRows implements RowSource {
  private final RowSource source;
  private final Layout layout;
  private final byte[] key;
  private final byte[] opaque;

  KeyedRows(RowSource source, Layout layout, byte[] key) {
    this.source = source;
    this.layout = layout;
    this.key = key;
    opaque = new byte[source.layout().rowBytes()];
  }

  @Override
  public Layout layout() {
    return layout;
  }

  @Override
  public void read(int y, byte[] row) throws IOException {
    source.read(y, opaque);
    int step = layout.format().pixelBytes();
    for (int in = 0, out = 0; out < row.length; in += key.length, out += step) {
      boolean clear = Arrays.equals(opaque, in, in + key.length, key, 0, key.length);
      System.arraycopy(opaque, in, row, out, key.length);
      Arrays.fill(row, out + key.length, out + step, (byte) (clear ? 0 : -1));
    }
  }

  @Override
  public void close() throws IOException {
    source.close();
  }
}
