package dev.clove.imaging.operations;

import dev.clove.imaging.model.Code;
import dev.clove.imaging.model.Plane;
import dev.clove.imaging.model.Splines;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The filters that stand for a Gaussian, each as the weights of a convolution. */
enum Gaussian {
  /** The same as {@link #FIR}. */
  AUTO,
  /** The Gaussian itself, over 6.5 standard deviations. */
  FIR,
  /**
   * The recursive filter of Young and van Vliet (1995). Applied as its response to an impulse, it
   * needs no more than a margin around each tile.
   */
  IIR;

  static final double LARGEST_DEVIATION = 1500;

  private static final Code CODE = Runs.code("convolve.cl");

  /** In pixels of a coarse grid. It keeps the error at an edge from 0 to 1 under 1e-4. */
  private static final double LEAST_COARSE_DEVIATION = 8;

  /** The weight that each end of an endless response may lose. */
  private static final double NEGLIGIBLE = 1e-5;

  /** What GEGL's operations blur with, where they offer no choice. */
  static Gaussian builtIn(double deviation) {
    return deviation < 1 ? FIR : IIR;
  }

  /** How far a blur spreads the bounds, whatever the filter. */
  static int spread(double deviation) {
    return (int) Math.ceil(6.5 * (float) deviation) / 2;
  }

  /** Blurs a premultiplied plane that has its abyss already. */
  Plane blur(Plane input, double across, double down, boolean gpu) {
    int columns = coarseness(across);
    int rows = coarseness(down);
    Plane blurred =
        Runs.filter(
            Splines.scale(input, 1.0 / columns, 1.0 / rows, gpu),
            runs(across, gpu ? 8 : 2, 4),
            runs(down, gpu ? 8 : 3, 1),
            gpu);
    return Splines.scale(blurred, columns, rows, gpu).withBounds(input.bounds());
  }

  /** A wide blur leaves nothing that a grid this many times coarser cannot hold. */
  private static int coarseness(double deviation) {
    return Math.max(1, Integer.highestOneBit((int) (deviation / LEAST_COARSE_DEVIATION)));
  }

  private Runs runs(double deviation, int length, int stride) {
    double[] fine = this == IIR && deviation > 0 ? recursive(deviation) : sampled(deviation);
    double[] half = Splines.coarsen(fine, coarseness(deviation));
    int radius = half.length - 1;
    double total = 2 * Arrays.stream(half).sum() - half[0];
    float[] weights = new float[2 * radius + 1];
    for (int i = 0; i < weights.length; i++) {
      weights[i] = (float) (half[Math.abs(i - radius)] / total);
    }
    int filled = Math.min(length, weights.length / stride + 1);
    return new Runs(
        CODE.call("convolve", (Object) weights), radius, filled, filled == 1 ? 1 : stride);
  }

  /** The weights from the centre outwards. */
  private static double[] sampled(double deviation) {
    return IntStream.rangeClosed(0, spread(deviation))
        .mapToDouble(i -> i == 0 ? 1 : Math.exp(-0.5 * Math.pow(i / deviation, 2)))
        .toArray();
  }

  /** Likewise: an impulse goes forwards and then backwards through three poles. */
  private static double[] recursive(double deviation) {
    double q =
        deviation < 2.5
            ? 3.97156 - 4.14554 * Math.sqrt(1 - 0.26891 * deviation)
            : 0.98711 * deviation - 0.96330;
    double linear = 2.44413 * q;
    double square = 1.4281 * q * q;
    double cube = 0.422205 * q * q * q;
    double scale = 1.57825 + linear + square + cube;
    double[] feedback = {
      (linear + 2 * square + 3 * cube) / scale, -(square + 3 * cube) / scale, cube / scale
    };
    double[] response = new double[(int) (24 * deviation) + 24];
    response[0] = 1;
    for (int i = 1; i < response.length; i++) {
      for (int lag = 1; lag <= Math.min(3, i); lag++) {
        response[i] += feedback[lag - 1] * response[i - lag];
      }
    }
    for (int i = response.length - 4; i >= 0; i--) {
      for (int lag = 1; lag <= 3; lag++) {
        response[i] += feedback[lag - 1] * response[i + lag];
      }
    }
    double spare = NEGLIGIBLE * (2 * Arrays.stream(response).sum() - response[0]);
    int length = response.length;
    while (Math.abs(response[length - 1]) < spare) {
      spare -= Math.abs(response[--length]);
    }
    return Arrays.copyOf(response, length);
  }
}
