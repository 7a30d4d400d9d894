package dev.clove.formats;

import java.io.IOException;
import java.io.InputStream;

/** TIFF's LZW: codes of 9 to 12 bits, highest bit first, that widen one code early. */
final class LzwInputStream extends BulkInputStream {
  private static final int CLEAR = 256;
  private static final int END = 257;
  private static final int CODES = 4096;

  private final InputStream in;
  private final byte[] input;
  private int inputAt;
  private int inputEnd;
  private int bits;
  private int bitCount;

  // A code's string is that of its prefix, and then its last byte.
  private final short[] prefixes = new short[CODES];
  private final short[] lengths = new short[CODES];
  private final byte[] firsts = new byte[CODES];
  private final byte[] lasts = new byte[CODES];
  private int codes = END + 1;
  private int previous = CLEAR;

  /** The string that did not fit into the caller's array. */
  private final byte[] held = new byte[CODES];

  private int heldAt;
  private int heldEnd;

  LzwInputStream(InputStream in, int bufferBytes) {
    this.in = in;
    input = new byte[bufferBytes];
    for (int code = 0; code < CLEAR; code++) {
      lengths[code] = 1;
      firsts[code] = (byte) code;
      lasts[code] = (byte) code;
    }
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    int end = offset + length;
    int at = offset + release(into, offset, length);
    while (at < end && advance()) {
      int size = lengths[previous];
      if (size <= end - at) {
        spell(into, at, size);
        at += size;
      } else {
        spell(held, 0, size);
        heldAt = 0;
        heldEnd = size;
        at += release(into, at, end - at);
      }
    }
    return at == offset && length > 0 ? -1 : at - offset;
  }

  private int release(byte[] into, int offset, int length) {
    int count = Math.min(length, heldEnd - heldAt);
    System.arraycopy(held, heldAt, into, offset, count);
    heldAt += count;
    return count;
  }

  private void spell(byte[] into, int offset, int size) {
    for (int at = offset + size - 1, code = previous; at >= offset; at--, code = prefixes[code]) {
      into[at] = lasts[code];
    }
  }

  /** Makes the next string's code {@code previous}, unless the data has ended. */
  private boolean advance() throws IOException {
    int code = previous == END ? END : nextCode();
    while (code == CLEAR) {
      codes = END + 1;
      previous = CLEAR;
      code = nextCode();
    }
    if (code != END) {
      if (code > (previous == CLEAR ? END : codes)) {
        throw new Unreadable("is damaged: its LZW data uses a code that it never defined");
      }
      if (previous != CLEAR && codes < CODES) {
        prefixes[codes] = (short) previous;
        lengths[codes] = (short) (lengths[previous] + 1);
        firsts[codes] = firsts[previous];
        lasts[codes++] = firsts[code];
      }
    }
    previous = code;
    return code != END;
  }

  private int nextCode() throws IOException {
    int width = Math.min(12, Integer.SIZE - Integer.numberOfLeadingZeros(codes + 1));
    for (; bitCount < width; bitCount += 8) {
      if (inputAt == inputEnd) {
        inputAt = 0;
        inputEnd = in.readNBytes(input, 0, input.length);
        if (inputEnd == 0) {
          return END;
        }
      }
      bits = (bits << 8) | (input[inputAt++] & 0xff);
    }
    bitCount -= width;
    return (bits >> bitCount) & ((1 << width) - 1);
  }
}
