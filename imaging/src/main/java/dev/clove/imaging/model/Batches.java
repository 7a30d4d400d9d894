package dev.clove.imaging.model;

/**
 * Covers a row with whole batches of work-items, of which the last overlaps the one before. On a
 * processor no lane then needs a mask, which makes a kernel faster and far quicker to compile. The
 * kernel gets its column from {@code BATCHED_COLUMN}.
 */
public final class Batches {
  /** The lanes of the widest registers. */
  public static final int ITEMS = 16;

  private Batches() {}

  /** The work-items for a row. */
  public static int cover(int width) {
    return width < ITEMS ? width : Math.ceilDiv(width, ITEMS) * ITEMS;
  }
}
