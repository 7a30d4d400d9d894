package dev.clove.bench;

import static dev.clove.BuildOption.define;
import static dev.clove.Scalar.FLOAT;
import static dev.clove.Scalar.INT;

import dev.clove.DataType;
import dev.clove.Range;
import dev.clove.Source;
import dev.clove.bench.Workload.Input;
import dev.clove.bench.Workload.Output;
import java.util.List;

/** The suite of general kernels, written as for a GPU. */
public final class Kernels {
  private static final double ROUNDING = 1e-5;

  private Kernels() {}

  /** The workloads at the sizes that the documentation reports. */
  public static List<Workload> all() {
    return shrunk(1);
  }

  /** The workloads with each side divided by {@code factor}, a power of two up to 16. */
  static List<Workload> shrunk(int factor) {
    int cube = 512 / factor;
    int picture = 2048 / factor;
    return List.of(
        stencilInTiles(cube),
        stencil("stencil on a grid", "on_a_grid", cube, Range.of(cube, cube, cube)),
        dilate(picture, 8),
        workload(
            "mandelbrot",
            Range.of(picture, picture),
            new Output(INT, (long) picture * picture, 0),
            256),
        functions(4L * picture * picture),
        product(1024 / factor),
        network((long) picture * picture));
  }

  /** The 7-point operator on a cube whose side is a multiple of 8. */
  static Workload stencilInTiles(int side) {
    Range range = Range.of((long) side * side * side).withLocal(512);
    return stencil("stencil in tiles", "in_tiles", side, range);
  }

  private static Workload stencil(String name, String kernel, int side, Range range) {
    long cells = Math.powExact(side + 2L, 3);
    return new Workload(
        name,
        source("stencil"),
        List.of(define("N", side)),
        kernel,
        range,
        List.of(new Output(FLOAT, cells, ROUNDING), new Input(FLOAT, cells)));
  }

  private static Workload dilate(int side, int radius) {
    DataType pixel = FLOAT.vector(4);
    return workload(
        "dilate",
        Range.of(side, side).withLocal(1, Math.min(side, 256)),
        new Output(pixel, (long) side * side, 0),
        new Input(pixel, side * (side + 2L * radius)),
        side,
        radius);
  }

  private static Workload functions(long count) {
    return workload(
        "functions", Range.of(count), new Output(FLOAT, count, ROUNDING), new Input(FLOAT, count));
  }

  private static Workload product(int side) {
    Input matrix = new Input(FLOAT, (long) side * side);
    return workload(
        "product",
        Range.of(side, side).withLocal(16, 16),
        new Output(FLOAT, matrix.length(), ROUNDING),
        matrix,
        matrix,
        side);
  }

  private static Workload network(long count) {
    return workload(
        "network", Range.of(count), new Output(FLOAT, count, 0), new Input(FLOAT, count + 16));
  }

  /** The kernel that has the name of its file. */
  private static Workload workload(String name, Range range, Object... arguments) {
    return new Workload(name, source(name), List.of(), name, range, List.of(arguments));
  }

  private static Source source(String name) {
    return Source.resource(Kernels.class, name + ".cl");
  }
}
