package dev.clove.fdfd;

import static dev.clove.BuildOption.define;

import dev.clove.Buffer;
import dev.clove.Kernel;
import dev.clove.Range;
import dev.clove.fdfd.Vectors.Side;
import dev.clove.formats.HostArray;
import java.lang.foreign.Arena;
import java.util.List;

/** The Yee operator on a GPU: see {@code fused.cl}. */
final class Fused extends YeeOperator {
  private static final int GROUP_WIDTH = 32;

  private final Range range;
  private final Kernel direct;
  private final Kernel advance;

  Fused(DeviceProblem loaded, boolean transposed) {
    super(
        loaded,
        transposed,
        doubles(loaded.layout),
        define("VARYING", mask(loaded.components.varying())),
        define("COMPONENTS", mask(loaded.components.electric())));
    range = range(layout);
    direct = program().kernel("direct");
    advance = program().kernel("advance");
  }

  /** What it needs beside the problem: three sums for each group. */
  static long doubles(DeviceLayout layout) {
    Range range = range(layout);
    return 3 * (range.global(0) * range.global(1) * range.global(2) / layout.target().group());
  }

  private static Range range(DeviceLayout layout) {
    int group = layout.target().group();
    int width = layout.length(1) == 1 ? group : Math.min(group, GROUP_WIDTH);
    int height = group / width;
    return Range.of(
            (long) width * Math.ceilDiv(layout.length(2), width),
            (long) height * Math.ceilDiv(layout.length(1), height),
            Math.ceilDiv(layout.length(0), layout.depth()))
        .withLocal(width, height, 1);
  }

  private static int mask(List<Integer> bits) {
    return bits.stream().mapToInt(bit -> 1 << bit).sum();
  }

  @Override
  public Sums direct(int iteration) {
    Side main = vectors().main();
    Side shadow = vectors().shadow();
    boolean alone = vectors().symmetric();
    loaded.launch(
        direct,
        range,
        state,
        partials,
        vectors().x(),
        main.r(),
        direction(main, iteration),
        direction(main, iteration + 1),
        alone ? null : shadow.r(),
        alone ? null : direction(shadow, iteration),
        alone ? null : direction(shadow, iteration + 1),
        sense(main),
        loaded.diagonal,
        loaded.inverseMu);
    return sums();
  }

  @Override
  public Sums advance(int iteration) {
    vectors().sides().forEach(side -> subtract(side, direction(side, iteration + 1)));
    return sums();
  }

  @Override
  public Sums subtractProduct() {
    subtract(vectors().main(), vectors().x());
    return sums();
  }

  @Override
  HostArray magneticField(Arena arena) {
    List<Buffer> parts = vectors().main().all();
    loaded.launch(
        program().kernel("magnetic_field"),
        range,
        parts.get(0),
        parts.get(1),
        parts.get(2),
        vectors().x(),
        loaded.inverseMu);
    HostArray field = loaded.problem.grid().zeros(arena);
    for (int component : loaded.components.magnetic()) {
      readMagnetic(parts.get(component), List.of(component), field);
    }
    return field;
  }

  /** Two buffers take turns, because a cell's neighbours still read the old direction. */
  private static Buffer direction(Side side, int iteration) {
    return iteration % 2 == 0 ? side.p() : side.spare();
  }

  private void subtract(Side side, Buffer direction) {
    loaded.launch(
        advance,
        range,
        state,
        partials,
        side.r(),
        direction,
        partner(side, Side::r),
        sense(side),
        weighted(),
        loaded.diagonal,
        loaded.inverseMu);
  }

  private Sums sums() {
    return new Sums(partials, (int) (partials.length() / 3));
  }
}
