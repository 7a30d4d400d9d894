package dev.clove.imaging;

import java.io.Serializable;

/**
 * A rectangle of pixels on the plane, whose y axis points down. The plane ends 2^28 pixels from the
 * origin, and a side that lies there counts as having no end.
 *
 * @param x the first column
 * @param y the first row
 * @param width the number of columns
 * @param height the number of rows
 */
public record Region(int x, int y, int width, int height) implements Serializable {
  private static final int LIMIT = 1 << 28;

  /** No pixels. */
  public static final Region EMPTY = new Region(0, 0, 0, 0);

  /** The whole plane. */
  public static final Region UNBOUNDED = new Region(-LIMIT, -LIMIT, 2 * LIMIT, 2 * LIMIT);

  /** Refuses a negative size, and a rectangle that leaves the plane. */
  public Region {
    if (width < 0
        || height < 0
        || Math.min(x, y) < -LIMIT
        || Math.max((long) x + width, (long) y + height) > LIMIT) {
      throw new IllegalArgumentException(
          "%d x %d at %d,%d is not a rectangle within %d pixels of the origin"
              .formatted(width, height, x, y, LIMIT));
    }
  }

  /** The part of the plane between these edges, of which the last two are excluded. */
  public static Region between(long left, long top, long right, long bottom) {
    int x = Math.clamp(left, -LIMIT, LIMIT);
    int y = Math.clamp(top, -LIMIT, LIMIT);
    int width = Math.clamp(right, -LIMIT, LIMIT) - x;
    int height = Math.clamp(bottom, -LIMIT, LIMIT) - y;
    return width <= 0 || height <= 0 ? EMPTY : new Region(x, y, width, height);
  }

  /** The column after the last. */
  public int right() {
    return x + width;
  }

  /** The row after the last. */
  public int bottom() {
    return y + height;
  }

  /** The number of pixels. */
  public long area() {
    return (long) width * height;
  }

  /** Whether it has no pixels. */
  public boolean isEmpty() {
    return width == 0 || height == 0;
  }

  /** Whether a side has no end. */
  public boolean isUnbounded() {
    return x == -LIMIT || y == -LIMIT || right() == LIMIT || bottom() == LIMIT;
  }

  /** Whether it has every pixel of {@code other}. */
  public boolean contains(Region other) {
    return other.isEmpty() || intersection(other).equals(other);
  }

  /** The pixels in both. */
  public Region intersection(Region other) {
    return between(
        Math.max(x, other.x),
        Math.max(y, other.y),
        Math.min(right(), other.right()),
        Math.min(bottom(), other.bottom()));
  }

  /** The smallest rectangle around both. */
  public Region union(Region other) {
    if (isEmpty() || other.isEmpty()) {
      return isEmpty() ? other : this;
    }
    return between(
        Math.min(x, other.x),
        Math.min(y, other.y),
        Math.max(right(), other.right()),
        Math.max(bottom(), other.bottom()));
  }

  /** With more columns on each side, and more rows above and below. Empty stays empty. */
  public Region grown(int columns, int rows) {
    return withEdgesMoved(-(long) columns, -(long) rows, columns, rows);
  }

  /** Moved right and down. A side without an end stays so. */
  public Region moved(int columns, int rows) {
    return withEdgesMoved(columns, rows, columns, rows);
  }

  private Region withEdgesMoved(long left, long top, long right, long bottom) {
    return isEmpty()
        ? EMPTY
        : between(edge(x, left), edge(y, top), edge(right(), right), edge(bottom(), bottom));
  }

  private static long edge(int position, long distance) {
    return Math.abs(position) == LIMIT ? position : position + distance;
  }
}
