package dev.clove.imaging.model;

import dev.clove.imaging.Abyss;
import java.awt.geom.AffineTransform;

/**
 * Moves a wide, smooth convolution to a coarser grid and back, with cubic B-splines. Its cost for
 * each pixel then no longer grows with its width.
 */
public final class Splines {
  /**
   * Undoes, up to the square of the frequency, three smoothings by a spline: of the pixels on their
   * way down, of the weights, and of the pixels on their way up. From the centre outwards.
   */
  private static final double[] SHARPENING = {2, -0.5};

  private Splines() {}

  /** Scales premultiplied pixels by a power of two on each axis. The bounds stay as they are. */
  public static Plane scale(Plane input, double across, double down, boolean gpu) {
    var map = AffineTransform.getScaleInstance(across, down);
    return new Resampler(input, map, Resampler.Sampler.SPLINE, Abyss.CLAMP, gpu).scale();
  }

  /** The weights of a symmetric filter, from the centre outwards, for a coarser grid. */
  public static double[] coarsen(double[] half, int factor) {
    if (factor == 1) {
      return half;
    }
    int reach = SHARPENING.length - 1;
    double[] coarse = new double[Math.ceilDiv(half.length - 1, factor) + 2 + reach];
    for (int i = 0; i < coarse.length; i++) {
      for (int fine = 1 - half.length; fine < half.length; fine++) {
        for (int lag = -reach; lag <= reach; lag++) {
          coarse[i] +=
              half[Math.abs(fine)]
                  * SHARPENING[Math.abs(lag)]
                  * spline((double) fine / factor - i - lag);
        }
      }
    }
    return coarse;
  }

  private static double spline(double distance) {
    double t = Math.abs(distance);
    return t < 1 ? (0.5 * t - 1) * t * t + 2.0 / 3 : t < 2 ? Math.pow(2 - t, 3) / 6 : 0;
  }
}
