package dev.clove.formats;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A picture turned as its EXIF orientation says. Unless it is only mirrored, it is spooled. */
final class UprightRows implements RowSource {
  private final RowSource source;
  private final Layout stored;
  private final Layout layout;
  private final int memoryLimit;
  private final int pixelBytes;
  private final boolean transposed;
  private final boolean flipX;
  private final boolean flipY;
  private final byte[] storedRow;
  private @Nullable Spool spool;

  /** The stored picture's columns from {@code firstColumn} on, each as an upright row. */
  private byte[][] columns = new byte[0][];

  private int firstColumn = -1;

  UprightRows(RowSource source, int memoryLimit) {
    this.source = source;
    this.memoryLimit = memoryLimit;
    stored = source.layout();
    int orientation = stored.orientation();
    transposed = orientation >= 5;
    flipX = orientation == 2 || orientation == 3 || orientation >= 7;
    flipY = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    layout =
        new Layout(
            transposed ? stored.height() : stored.width(),
            transposed ? stored.width() : stored.height(),
            stored.format(),
            1,
            stored.metadata());
    pixelBytes = stored.format().pixelBytes();
    storedRow = new byte[stored.rowBytes()];
  }

  @Override
  public Layout layout() {
    return layout;
  }

  @Override
  public boolean isSeekable() {
    return !transposed && !flipY && source.isSeekable();
  }

  @Override
  public Channels storedChannels() {
    return source.storedChannels();
  }

  @Override
  public void read(int y, byte[] row) throws IOException {
    if (transposed) {
      System.arraycopy(column(flipX ? stored.width() - 1 - y : y), 0, row, 0, row.length);
      return;
    }
    byte[] unmirrored = flipX ? storedRow : row;
    if (flipY) {
      spool().read(stored.height() - 1 - y, 0, unmirrored, row.length);
    } else {
      source.read(y, unmirrored);
    }
    if (flipX) {
      for (int at = 0; at < row.length; at += pixelBytes) {
        copyPixel(at, row, row.length - pixelBytes - at);
      }
    }
  }

  private byte[] column(int x) throws IOException {
    if (columns.length == 0) {
      int count = Math.clamp(memoryLimit / 3 / layout.rowBytes(), 1, stored.width());
      columns = new byte[count][layout.rowBytes()];
    }
    int first = x - x % columns.length;
    if (first != firstColumn) {
      int count = Math.min(columns.length, stored.width() - first);
      for (int y = 0; y < stored.height(); y++) {
        spool().read(y, first * pixelBytes, storedRow, count * pixelBytes);
        int to = (flipY ? stored.height() - 1 - y : y) * pixelBytes;
        for (int column = 0; column < count; column++) {
          copyPixel(column * pixelBytes, columns[column], to);
        }
      }
      firstColumn = first;
    }
    return columns[x - first];
  }

  private void copyPixel(int from, byte[] row, int to) {
    for (int i = 0; i < pixelBytes; i++) {
      row[to + i] = storedRow[from + i];
    }
  }

  private Spool spool() throws IOException {
    if (spool == null) {
      spool = new Spool(stored.height(), storedRow.length, memoryLimit);
      for (int y = 0; y < stored.height(); y++) {
        source.read(y, storedRow);
        spool.write(y, storedRow);
      }
    }
    return spool;
  }

  @Override
  public void close() throws IOException {
    try (source) {
      if (spool != null) {
        spool.close();
      }
    }
  }
}
