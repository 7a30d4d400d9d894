package dev.clove.formats;

/** Rounds linear light to a curve's nearest level, exactly, without evaluating the curve. */
final class Levels {
  /**
   * The least value that is rounded to a level above the index. The last, NaN, stops any search.
   */
  private final float[] bounds;

  /** The level at the start of each of a power of two of equal parts of [0, 1]. */
  private final char[] starts;

  Levels(Curve curve, int max) {
    bounds = new float[max + 1];
    for (int level = 0; level < max; level++) {
      double bound = curve.toLinear().applyAsDouble((level + 0.5) / max);
      bounds[level] = (float) bound < bound ? Math.nextUp((float) bound) : (float) bound;
    }
    bounds[max] = Float.NaN;
    int parts = Math.max(1 << 14, 4 * (max + 1));
    starts = new char[parts + 1];
    for (int part = 0, level = 0; part <= parts; part++) {
      level = search(level, (float) part / parts);
      starts[part] = (char) level;
    }
  }

  int nearest(float linear) {
    int parts = starts.length - 1;
    return linear > 0 ? search(starts[Math.min((int) (linear * parts), parts)], linear) : 0;
  }

  private int search(int from, float linear) {
    int level = from;
    while (linear >= bounds[level]) {
      level++;
    }
    return level;
  }
}
