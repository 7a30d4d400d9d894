package dev.clove.formats;

/**
 * What a picture's file stores for each pixel. A palette of colours counts as RGB, with or without
 * alpha.
 */
public enum Channels {
  /** Lightness alone. */
  GREY(1, false),
  /** Lightness and opacity. */
  GREY_ALPHA(1, true),
  /** Red, green and blue. */
  RGB(3, false),
  /** Red, green, blue and opacity. */
  RGBA(3, true),
  /** The four inks. */
  CMYK(4, false),
  /** The four inks and opacity. */
  CMYK_ALPHA(4, true);

  private final int colors;
  private final boolean alpha;

  Channels(int colors, boolean alpha) {
    this.colors = colors;
    this.alpha = alpha;
  }

  /** Whether pixels can be transparent. */
  public boolean hasAlpha() {
    return alpha;
  }

  static Channels of(int colors, boolean alpha) {
    return switch (colors) {
      case 1 -> alpha ? GREY_ALPHA : GREY;
      case 3 -> alpha ? RGBA : RGB;
      case 4 -> alpha ? CMYK_ALPHA : CMYK;
      default -> throw new IllegalArgumentException("its colours are neither grey, RGB nor CMYK");
    };
  }

  int colors() {
    return colors;
  }

  int count() {
    return alpha ? colors + 1 : colors;
  }
}
