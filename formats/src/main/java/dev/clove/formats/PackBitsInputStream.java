package dev.clove.formats;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** TIFF's run lengths: a count n, then n + 1 bytes or, if n is negative, one byte 1 - n times. */
final class PackBitsInputStream extends BulkInputStream {
  private final InputStream in;
  private int left;

  /** The run's byte, or -1 while bytes are copied. */
  private int repeated;

  PackBitsInputStream(InputStream in) {
    this.in = in;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    while (left == 0) {
      int header = in.read();
      if (header < 0) {
        return -1;
      }
      left = header < 128 ? header + 1 : header == 128 ? 0 : 257 - header;
      repeated = header > 128 ? in.read() : -1;
    }
    int count = Math.min(left, length);
    if (repeated >= 0) {
      Arrays.fill(into, offset, offset + count, (byte) repeated);
    } else if (in.readNBytes(into, offset, count) < count) {
      return -1;
    }
    left -= count;
    return count;
  }
}
