package dev.clove.formats;

/**
 * PNG's ways to predict a byte from those to its left and above, in the order of their codes. A
 * file holds what the prediction leaves. Each row here starts with a margin of zeros, which stands
 * for what lies left of the picture.
 */
enum PngFilter {
  NONE,
  SUB,
  UP,
  AVERAGE,
  PAETH;

  /** The bytes before a row's first pixel: those of the widest pixel. */
  static final int MARGIN = 8;

  static PngFilter of(int code) throws Unreadable {
    if (code < 0 || code > PAETH.ordinal()) {
      throw new Unreadable("is damaged: a row claims filter " + code);
    }
    return values()[code];
  }

  /**
   * Fills {@code residues} with a row less its prediction.
   *
   * @param step the bytes of a pixel, or 1 if it has less
   */
  void apply(byte[] row, byte[] above, int step, byte[] residues) {
    add(row, -1, above, step, residues);
  }

  /** Turns residues into their row, in place. */
  void undo(byte[] row, byte[] above, int step) {
    add(row, 1, above, step, row);
  }

  /** A loop for each filter, so that none chooses for each byte. */
  private void add(byte[] row, int sign, byte[] above, int step, byte[] sums) {
    switch (this) {
      case NONE -> System.arraycopy(row, 0, sums, 0, row.length);
      case SUB -> {
        for (int i = MARGIN; i < row.length; i++) {
          sums[i] = (byte) (row[i] + sign * row[i - step]);
        }
      }
      case UP -> {
        for (int i = MARGIN; i < row.length; i++) {
          sums[i] = (byte) (row[i] + sign * above[i]);
        }
      }
      case AVERAGE -> {
        for (int i = MARGIN; i < row.length; i++) {
          sums[i] = (byte) (row[i] + sign * (((row[i - step] & 0xff) + (above[i] & 0xff)) >> 1));
        }
      }
      case PAETH -> {
        for (int i = MARGIN; i < row.length; i++) {
          int nearest = paeth(row[i - step] & 0xff, above[i] & 0xff, above[i - step] & 0xff);
          sums[i] = (byte) (row[i] + sign * nearest);
        }
      }
    }
  }

  /** The first neighbour that is nearest to left + up - corner. Grain would defeat any branch. */
  private static int paeth(int left, int up, int corner) {
    int fromLeft = Math.abs(up - corner);
    int fromUp = Math.abs(left - corner);
    int fromCorner = Math.abs(left + up - 2 * corner);
    int other = up + ((corner - up) & ((fromCorner - fromUp) >> 31));
    return left + ((other - left) & ((Math.min(fromUp, fromCorner) - fromLeft) >> 31));
  }
}
