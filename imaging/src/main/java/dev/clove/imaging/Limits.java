package dev.clove.imaging;

import dev.clove.formats.Pictures;

/** Refuses results that cannot be made, before any work. */
final class Limits {
  private static final int LONGEST_SIDE = Pictures.maxSide();
  private static final long MOST_PIXELS = 1L << 34;
  private static final long MOST_ARRAY_ELEMENTS = Integer.MAX_VALUE - 8;

  private Limits() {}

  static Region checked(Region region) {
    if (region.isUnbounded()) {
      throw new IllegalArgumentException("the result is unbounded: end with crop width=W height=H");
    }
    if (region.isEmpty()) {
      throw new IllegalArgumentException("the result is empty");
    }
    if (Math.max(region.width(), region.height()) > LONGEST_SIDE || region.area() > MOST_PIXELS) {
      throw new IllegalArgumentException(
          "the result would be %d x %d pixels; the limit is %d a side and %d in all"
              .formatted(region.width(), region.height(), LONGEST_SIDE, MOST_PIXELS));
    }
    return region;
  }

  static Region forArray(Region region, int elementsAPixel) {
    if (checked(region).area() * elementsAPixel > MOST_ARRAY_ELEMENTS) {
      throw new IllegalArgumentException(
          "%d x %d pixels do not fit in a Java array: save them to a file"
              .formatted(region.width(), region.height()));
    }
    return region;
  }
}
