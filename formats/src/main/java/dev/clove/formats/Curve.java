package dev.clove.formats;

import java.util.function.DoubleUnaryOperator;

/** A transfer curve and its inverse, with 1 as full scale. */
record Curve(DoubleUnaryOperator toLinear, DoubleUnaryOperator fromLinear) {
  static final Curve SRGB = new Curve(Srgb::toLinear, Srgb::fromLinear);
  static final Curve LINEAR = new Curve(value -> value, value -> value);

  static Curve power(double exponent) {
    return exponent == 1
        ? LINEAR
        : new Curve(value -> power(value, exponent), value -> power(value, 1 / exponent));
  }

  private static double power(double value, double exponent) {
    return Math.copySign(Math.pow(Math.abs(value), exponent), value);
  }

  /** The linear light of each level from 0 to {@code max}. */
  float[] table(int max) {
    float[] table = new float[max + 1];
    for (int level = 0; level <= max; level++) {
      table[level] = (float) toLinear.applyAsDouble((double) level / max);
    }
    return table;
  }
}
