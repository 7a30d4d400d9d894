package dev.clove.fdfd;

import static dev.clove.BuildOption.define;

import dev.clove.Buffer;
import dev.clove.Kernel;
import dev.clove.Program;
import dev.clove.Range;
import dev.clove.fdfd.Vectors.Side;
import dev.clove.formats.HostArray;
import java.util.List;

/** The Yee operator on a GPU: see {@code fused.cl}. */
final class Fused implements YeeOperator {
  private static final int GROUP_WIDTH = 32;

  private final Medium medium;
  private final boolean transposed;
  private final Range range;
  private final Program program;
  private final Kernel direct;
  private final Kernel advance;
  private final Buffer state;
  private final Buffer partials;

  Fused(Medium medium, boolean transposed) {
    this.medium = medium;
    this.transposed = transposed;
    range = range(medium.layout);
    program =
        medium.program(
            define("VARYING", mask(medium.components.varying())),
            define("COMPONENTS", mask(medium.components.electric())));
    direct = program.kernel("direct");
    advance = program.kernel("advance");
    state = medium.workspace.state();
    partials = medium.workspace.doubles("partials", doubles(medium.layout));
  }

  /** What it needs beside the medium: three sums for each group. */
  static long doubles(Layout layout) {
    Range range = range(layout);
    return 3 * (range.global(0) * range.global(1) * range.global(2) / layout.target().group());
  }

  private static Range range(Layout layout) {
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
  public Medium medium() {
    return medium;
  }

  @Override
  public Program program() {
    return program;
  }

  @Override
  public Sums direct(int iteration) {
    Side main = vectors().main();
    Side shadow = vectors().shadow();
    boolean alone = vectors().symmetric();
    medium.launch(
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
        medium.diagonal,
        medium.inverseMu);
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
  public HostArray magneticField() {
    List<Buffer> parts = vectors().main().all();
    medium.launch(
        program.kernel("magnetic_field"),
        range,
        parts.get(0),
        parts.get(1),
        parts.get(2),
        vectors().x(),
        medium.inverseMu);
    HostArray field = medium.problem.grid().zeros();
    for (int component : medium.components.magnetic()) {
      medium.readMagnetic(parts.get(component), List.of(component), field);
    }
    return field;
  }

  /** Two buffers take turns, because a cell's neighbours still read the old direction. */
  private static Buffer direction(Side side, int iteration) {
    return iteration % 2 == 0 ? side.p() : side.spare();
  }

  private void subtract(Side side, Buffer direction) {
    medium.launch(
        advance,
        range,
        state,
        partials,
        side.r(),
        direction,
        vectors().symmetric() ? null : vectors().partner(side).r(),
        sense(side),
        transposed ? 1 : 0,
        medium.diagonal,
        medium.inverseMu);
  }

  private double sense(Side side) {
    return transposed == (side == vectors().main()) ? -1 : 1;
  }

  private Sums sums() {
    return new Sums(partials, (int) (partials.length() / 3));
  }
}
