package dev.clove.formats;

/** The transfer curve of IEC 61966-2-1, continued beyond [0, 1]. */
final class Srgb {
  private Srgb() {}

  static double toLinear(double encoded) {
    return encoded <= 0.04045 ? encoded / 12.92 : Math.pow((encoded + 0.055) / 1.055, 2.4);
  }

  static double fromLinear(double linear) {
    return linear <= 0.0031308 ? linear * 12.92 : 1.055 * Math.pow(linear, 1 / 2.4) - 0.055;
  }

  /** The nearest of the levels 0 to {@code max}. NaN gives 0. */
  static int quantise(double value, int max) {
    return (int) (Math.clamp(value, 0, 1) * max + 0.5);
  }
}
