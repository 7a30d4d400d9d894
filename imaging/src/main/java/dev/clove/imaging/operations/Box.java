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
    Call kernel = CODE.call("box").define("BOX_" + name(), 1);
    int window = 2 * radius + 1;
    // Four pixels fill a cache line. On a GPU, a wider stride also keeps a run in registers.
    int stride = Math.min(Integer.highestOneBit(window), gpu && window > 40 ? 8 : 4);
    int rows = gpu ? stride : 1;
    return Runs.filter(
        input,
        new Runs(kernel, radius, window / stride, stride),
        new Runs(kernel, radius, window / rows, rows),
        gpu);
  }
}
