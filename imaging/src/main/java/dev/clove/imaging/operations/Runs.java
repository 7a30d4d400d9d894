package dev.clove.imaging.operations;

import dev.clove.Range;
import dev.clove.imaging.Region;
import dev.clove.imaging.model.Call;
import dev.clove.imaging.model.Code;
import dev.clove.imaging.model.Plane;

/**
 * Shares out a pass along an axis, so that one work-item can reuse what it reads. Each takes a run
 * of {@code length} pixels that lie {@code stride} apart. So {@code stride} runs interleave in a
 * block, and neighbouring work-items touch neighbouring memory even when the runs go across.
 */
record Runs(Axis axis, int length, int stride) {
  private static final Code MACROS = Code.of(Runs.class, "runs.cl");
  private static final int GROUP_WIDTH = 32;
  private static final int GROUP_HEIGHT = 8;

  /** A file whose kernel is written with the macros of {@code runs.cl}. */
  static Code code(String name) {
    return new Code(name, MACROS.text() + Code.of(Runs.class, name).text());
  }

  /** Runs a kernel that reads up to {@code radius} pixels before and after its run. */
  Plane sweep(Plane input, Call kernel, int radius, boolean gpu) {
    Call call =
        kernel
            .define("RUN_DOWN", axis == Axis.DOWN ? 1 : 0)
            .define("RUN_LENGTH", length)
            .define("RUN_STRIDE", stride)
            .define("RUN_RADIUS", radius);
    return input.sweep(
        call,
        region -> axis.reach(radius).apply(axis == Axis.DOWN ? region : wholeBlocks(region)),
        region -> range(region, gpu));
  }

  /** Across, reading whole blocks keeps every address linear in the work-item. */
  private Region wholeBlocks(Region region) {
    long block = (long) length * stride;
    return Region.between(
        Math.floorDiv(region.x(), block) * block,
        region.y(),
        Math.ceilDiv(region.right(), block) * block,
        region.bottom());
  }

  /** A GPU's group is a patch, whose work-items find each other's reads in the cache. */
  private Range range(Region region, boolean gpu) {
    int columns = axis == Axis.ACROSS ? runs(region.x(), region.right()) : region.width();
    int rows = axis == Axis.DOWN ? runs(region.y(), region.bottom()) : region.height();
    return gpu
        ? Range.of(multiple(columns, GROUP_WIDTH), multiple(rows, GROUP_HEIGHT))
            .withLocal(GROUP_WIDTH, GROUP_HEIGHT)
        : Range.of(columns, rows);
  }

  private int runs(int start, int end) {
    int block = length * stride;
    return (Math.ceilDiv(end, block) - Math.floorDiv(start, block)) * stride;
  }

  private static int multiple(int count, int unit) {
    return Math.ceilDiv(count, unit) * unit;
  }
}
