package dev.clove.imaging.model;

/** What the four floats of a pixel mean. Alpha is always linear. */
public enum Format {
  /** Linear light and straight alpha: babl's {@code RGBA float}. */
  LINEAR,
  /** Linear light times alpha: {@code RaGaBaA float}. */
  PREMULTIPLIED,
  /** With the sRGB curve, and straight alpha: {@code R'G'B'A float}. */
  PERCEPTUAL,
  /** With the sRGB curve, then times alpha: {@code R'aG'aB'aA float}. */
  PERCEPTUAL_PREMULTIPLIED;

  boolean isPremultiplied() {
    return this == PREMULTIPLIED || this == PERCEPTUAL_PREMULTIPLIED;
  }

  boolean isPerceptual() {
    return this == PERCEPTUAL || this == PERCEPTUAL_PREMULTIPLIED;
  }
}
