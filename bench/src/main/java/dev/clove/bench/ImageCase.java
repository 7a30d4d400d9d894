package dev.clove.bench;

import java.util.List;

/** One job of the imaging suite, with its chain in GEGL's words. */
sealed interface ImageCase extends Benchmark {
  static List<ImageCase> all() {
    return List.of(
        new Gaussian(4), new Maximum(4), new Maximum(32), new Shrink(false), new Shrink(true));
  }

  /** For a square picture. */
  String chain(int side);

  default String chainOfGegl(int side) {
    return chain(side);
  }

  record Gaussian(int sigma) implements ImageCase {
    @Override
    public String name() {
      return "gaussian " + sigma;
    }

    @Override
    public String chain(int side) {
      return "gaussian-blur std-dev-x=" + sigma + " std-dev-y=" + sigma;
    }
  }

  record Maximum(int radius) implements ImageCase {
    @Override
    public String name() {
      return "maximum " + radius;
    }

    @Override
    public String chain(int side) {
      return "box-max radius=" + radius;
    }

    /** GEGL no longer has box-max. This gives the same, but rounded to 8 bits. */
    @Override
    public String chainOfGegl(int side) {
      return "median-blur neighborhood=square percentile=100 alpha-percentile=100 radius=" + radius;
    }
  }

  /** Crops, shrinks by a tenth, and sharpens with a 3 x 3 matrix or else an unsharp mask. */
  record Shrink(boolean unsharp) implements ImageCase {
    static final double RATIO = 0.9;

    /** What is cropped from each edge: 100 of 4096 pixels. */
    static int border(int side) {
      return 10 * Math.max(1, side / 400);
    }

    @Override
    public String name() {
      return unsharp ? "crop-shrink-unsharp" : "crop-shrink-sharpen";
    }

    @Override
    public String chain(int side) {
      int border = border(side);
      return "crop x=%s y=%1$s width=%s height=%2$s scale-ratio x=%s y=%3$s "
              .formatted(border, side - 2 * border, RATIO)
          + (unsharp
              ? "unsharp-mask std-dev=1 scale=1"
              : "convolution-matrix b2=-1 c2=-1 d2=-1 b3=-1 c3=16 d3=-1 b4=-1 c4=-1 d4=-1"
                  + " alpha-weight=false");
    }
  }
}
