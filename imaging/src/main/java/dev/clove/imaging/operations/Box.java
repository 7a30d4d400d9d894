package dev.clove.imaging.operations;

import dev.clove.imaging.model.Call;
import dev.clove.imaging.model.Code;
import dev.clove.imaging.model.Plane;

/** What is taken of a square around each pixel, at a cost that does not grow with its size. */
enum Box {
  MAXIMUM,
  MINIMUM,
  MEAN;

  static final int LARGEST_RADIUS = 1000;

  private static final Code CODE = Runs.code("box.cl");

  Plane of(Plane input, int radius, boolean gpu) {
    return radius == 0
        ? input
        : along(Axis.ACROSS, along(Axis.DOWN, input, radius, gpu), radius, gpu);
  }

  private Plane along(Axis axis, Plane input, int radius, boolean gpu) {
    int window = 2 * radius + 1;
    int stride = stride(axis, window, gpu);
    Call kernel = CODE.call("box").define("BOX_" + name(), 1).define("BOX_GPU", gpu ? 1 : 0);
    return new Runs(axis, window / stride, stride).sweep(input, kernel, radius, gpu);
  }

  /** Four pixels fill a cache line. On a GPU, a wider stride also keeps a run in registers. */
  private static int stride(Axis axis, int window, boolean gpu) {
    if (!gpu && axis == Axis.DOWN) {
      return 1;
    }
    return Math.min(window, gpu && window > 40 ? 8 : 4);
  }
}
