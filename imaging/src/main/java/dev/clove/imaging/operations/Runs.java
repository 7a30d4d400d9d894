package dev.clove.imaging.operations;

import dev.clove.Range;
import dev.clove.imaging.Region;
import dev.clove.imaging.model.Batches;
import dev.clove.imaging.model.Call;
import dev.clove.imaging.model.Code;
import dev.clove.imaging.model.Plane;

/**
 * One pass of a separable filter, shared out so that a work-item can reuse what it reads. Each
 * takes a run of {@code length} pixels that lie {@code stride} apart. So {@code stride} runs
 * interleave in a block, and neighbouring work-items touch neighbouring memory even when the runs
 * go across.
 *
 * @param kernel reads up to {@code radius} pixels before and after its run
 */
record Runs(Call kernel, int radius, int length, int stride) {
  private static final Code MACROS = Code.of(Runs.class, "runs.cl");
  private static final int GROUP_WIDTH = 32;
  private static final int GROUP_HEIGHT = 8;

  /** Longer runs would waste more in whole batches than masks cost. */
  private static final int LONGEST_IN_BATCHES = 16;

  /** A file whose kernel is written with the macros of {@code runs.cl}. */
  static Code code(String name) {
    return new Code(name, MACROS.text() + Code.of(Runs.class, name).text(), true);
  }

  /** The second pass asks the first for whole blocks only, so that the first needs no guards. */
  static Plane filter(Plane input, Runs across, Runs down, boolean gpu) {
    if (across.radius == 0) {
      return down.radius == 0 ? input : down.down(input, 1, gpu);
    }
    int unit =
        across.length * (gpu || across.length > LONGEST_IN_BATCHES ? across.stride : Batches.ITEMS);
    return down.down(across.across(input, gpu), unit, gpu);
  }

  private Plane across(Plane input, boolean gpu) {
    return input.sweep(
        call(false, gpu),
        region -> region.grown(radius, 0),
        region -> range(region.width() / length, region.height(), gpu));
  }

  private Plane down(Plane input, int unit, boolean gpu) {
    int block = length * stride;
    return input.sweep(
        call(true, gpu),
        region ->
            Region.between(
                (long) Math.floorDiv(region.x(), unit) * unit,
                (long) region.y() - radius,
                (long) Math.ceilDiv(region.right(), unit) * unit,
                (long) region.bottom() + radius),
        region ->
            range(
                gpu ? region.width() : Batches.cover(region.width()),
                (Math.ceilDiv(region.bottom(), block) - Math.floorDiv(region.y(), block)) * stride,
                gpu));
  }

  private Call call(boolean down, boolean gpu) {
    return kernel
        .define("RUN_DOWN", down ? 1 : 0)
        .define("RUN_GPU", gpu ? 1 : 0)
        .define("RUN_LENGTH", length)
        .define("RUN_STRIDE", stride)
        .define("RUN_RADIUS", radius);
  }

  /** A GPU's group is a patch, whose work-items find each other's reads in the cache. */
  private static Range range(int columns, int rows, boolean gpu) {
    return gpu
        ? Range.of(multiple(columns, GROUP_WIDTH), multiple(rows, GROUP_HEIGHT))
            .withLocal(GROUP_WIDTH, GROUP_HEIGHT)
        : Range.of(columns, rows);
  }

  private static int multiple(int count, int unit) {
    return Math.ceilDiv(count, unit) * unit;
  }
}
