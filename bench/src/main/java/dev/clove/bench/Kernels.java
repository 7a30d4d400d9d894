package dev.clove.bench;

import static dev.clove.BuildOption.define;
import static dev.clove.Scalar.DOUBLE;
import static dev.clove.Scalar.FLOAT;
import static dev.clove.Scalar.INT;
import static dev.clove.Scalar.UCHAR;
import static dev.clove.Scalar.UINT;
import static dev.clove.bench.Content.between;

import dev.clove.DataType;
import dev.clove.Local;
import dev.clove.Range;
import dev.clove.Source;
import dev.clove.bench.Workload.Input;
import dev.clove.bench.Workload.Output;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The suite of general kernels, written as for a GPU. */
public final class Kernels {
  private static final double ROUNDING = 1e-5;
  private static final double DOUBLE_ROUNDING = 1e-13;
  private static final DataType FLOAT2 = FLOAT.vector(2);
  private static final DataType FLOAT4 = FLOAT.vector(4);

  private Kernels() {}

  /** The workloads at the sizes that the documentation reports. */
  public static List<Workload> all() {
    return shrunk(1);
  }

  /** One workload of each main kind, among {@link #all}. */
  public static List<Workload> typical() {
    var names =
        Set.of("triad", "stencil on a grid", "functions", "mandelbrot", "sparse", "product");
    return all().stream().filter(workload -> names.contains(workload.name())).toList();
  }

  /** Generated kernels of 500 to 5,000 lines, whose cold times show how compiling scales. */
  public static List<Workload> ofGrowingLength() {
    return Stream.of(500, 1000, 2000, 5000).map(Kinetics::workload).toList();
  }

  /**
   * Uses the Vector API on two kinds of heap segment until the JIT has compiled that, as an
   * application might have before it launches a kernel. Does nothing in a JVM without the API.
   */
  public static void useHeapVectors() {
    if (ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent()) {
      HeapVectors.use();
    }
  }

  /** The workloads with each side divided by {@code factor}, a power of two up to 16. */
  static List<Workload> shrunk(int factor) {
    int area = factor * factor;
    int cube = 384 / factor;
    return List.of(
        triad(20_000_003 / area),
        stencilInTiles(256 / factor),
        stencil("stencil on a grid", "on_a_grid", cube, Range.of(cube, cube, cube)),
        heat(3001 / factor, 3001 / factor),
        convolution(1920 / factor, 1080 / factor, 3),
        dilate(2048 / factor, 8),
        composite(3_000_000 / area),
        sobel(6000 / factor, 4000 / factor),
        sepia(3840 * 2160 / area),
        functions((1 << 24) / area),
        options(2_000_000 / area),
        mandelbrot(1440 / factor),
        sparse(500_000 / area),
        warp(3000 / factor, 2000 / factor),
        histogram(8_000_000 / area),
        binning(3_000_000 / area, 500),
        product(768 / factor),
        reduction(10_000_000 / area),
        scan(8192 / area),
        transpose(4000 / factor, 3000 / factor),
        gravity(4096 / factor),
        matrixVector(7000 / factor, 4100 / factor),
        naiveProduct(520 / factor),
        nearest(30_000 / area, 200),
        hash(6_000_000 / area),
        particles(2_000_000 / area),
        network((1 << 20) / area),
        pathTracer(320 / factor, 180 / factor));
  }

  private static Workload triad(int n) {
    Input stream = new Input(FLOAT, n);
    return workload("triad", covering(n, 256), floats(n), stream, stream, 3f, n);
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
        List.of(floats(cells), new Input(FLOAT, cells)));
  }

  private static Workload heat(int width, int height) {
    int n = width * height;
    Output next = new Output(DOUBLE, n, DOUBLE_ROUNDING);
    return workload(
        "heat", covering(width, height, 32, 8), next, new Input(DOUBLE, n), width, height, 0.2);
  }

  private static Workload convolution(int width, int height, int radius) {
    int n = width * height;
    Input filter = new Input(FLOAT, Math.powExact(2 * radius + 1, 2));
    Range range = covering(width, height, 16, 16);
    return workload(
        "convolution", range, floats(n), new Input(FLOAT, n), filter, width, height, radius);
  }

  private static Workload dilate(int side, int radius) {
    return workload(
        "dilate",
        Range.of(side, side).withLocal(1, Math.min(side, 256)),
        new Output(FLOAT4, (long) side * side, 0),
        new Input(FLOAT4, side * (side + 2L * radius)),
        side,
        radius);
  }

  private static Workload composite(int n) {
    Input layer = new Input(FLOAT4, n);
    return workload(
        "composite", Range.of(n), new Output(FLOAT4, n, ROUNDING), layer, layer, 1.3f, 0.8f);
  }

  private static Workload sobel(int width, int height) {
    int n = width * height;
    Range range = covering(width, height, 16, 16);
    return workload("sobel", range, new Output(UCHAR, n, 0), new Input(UCHAR, n), width, height);
  }

  private static Workload sepia(int n) {
    DataType pixel = UCHAR.vector(4);
    Output withinOneLevel = new Output(pixel, n, 1.5 / 255);
    return workload("sepia", covering(n, 128), withinOneLevel, new Input(pixel, n), 0.7f, n);
  }

  private static Workload functions(int n) {
    return workload("functions", Range.of(n), floats(n), new Input(FLOAT, n));
  }

  private static Workload options(int n) {
    Output value = new Output(DOUBLE, n, DOUBLE_ROUNDING);
    Input price = new Input(DOUBLE, n, between(10, 100));
    Input years = new Input(DOUBLE, n, between(0.25, 10));
    return workload("options", covering(n, 128), value, value, price, price, years, 0.02, 0.3, n);
  }

  private static Workload mandelbrot(int side) {
    return workload(
        "mandelbrot", Range.of(side, side), new Output(INT, (long) side * side, 0), 256);
  }

  /** Rows of 4 to 28 entries, which lie within a band about the diagonal. */
  private static Workload sparse(int rows) {
    int mean = 16;
    int entries = rows * mean;
    Content starts =
        (row, _, random) ->
            (double) (row * mean + (row == 0 || row == rows ? 0 : random.nextInt(-6, 7)));
    Content columns =
        (entry, _, random) -> Math.floorMod(entry / mean + random.nextInt(-5000, 5000), rows);
    return workload(
        "sparse",
        covering(rows, 128),
        floats(rows),
        new Input(INT, rows + 1, starts),
        new Input(INT, entries, columns),
        new Input(FLOAT, entries),
        new Input(FLOAT, rows),
        rows);
  }

  /** A rounding error in a coordinate is a thousand times one in a pixel. */
  private static Workload warp(int width, int height) {
    int n = width * height;
    Range range = covering(width, height, 16, 16);
    Output out = new Output(FLOAT, n, 1e-3);
    return workload("warp", range, out, new Input(FLOAT, n), width, height, 0.85f, 0.31f);
  }

  private static Workload histogram(int n) {
    Range range = Range.of(256 * 256).withLocal(256);
    return workload("histogram", range, new Output(UINT, 256, 0), new Input(UCHAR, n), n);
  }

  private static Workload binning(int n, int side) {
    Output counts = new Output(INT, (long) side * side, 0);
    return workload(
        "binning", covering(n, 256), counts, new Output(INT, n, 0), new Input(FLOAT2, n), side, n);
  }

  private static Workload product(int side) {
    Input matrix = new Input(FLOAT, (long) side * side);
    Range range = Range.of(side, side).withLocal(16, 16);
    return workload("product", range, floats(matrix.length()), matrix, matrix, side);
  }

  private static Workload reduction(int n) {
    Range range = covering(Math.ceilDiv(n, 2), 256);
    Output sums = floats(range.global(0) / 256);
    return workload("reduction", range, sums, new Input(FLOAT, n), Local.of(256), n);
  }

  private static Workload scan(int groups) {
    int n = groups * 512;
    return workload(
        "scan",
        Range.of(n / 2).withLocal(256),
        new Output(INT, n, 0),
        new Output(INT, groups, 0),
        new Input(INT, n, between(0, 1000)),
        Local.of(512));
  }

  private static Workload transpose(int width, int height) {
    int n = width * height;
    Range range = covering(width, height, 16, 16);
    return workload(
        "transpose", range, new Output(FLOAT, n, 0), new Input(FLOAT, n), width, height);
  }

  private static Workload gravity(int n) {
    Output pull = new Output(FLOAT4, n, 10 * ROUNDING);
    return workload(
        "gravity", covering(n, 256), pull, new Input(FLOAT4, n), Local.of(256), 0.01f, n);
  }

  private static Workload matrixVector(int rows, int columns) {
    Input matrix = new Input(FLOAT, (long) rows * columns);
    Input vector = new Input(FLOAT, columns);
    return workload(
        "matrix vector", covering(rows, 64), floats(rows), matrix, vector, rows, columns);
  }

  private static Workload naiveProduct(int side) {
    Input matrix = new Input(FLOAT, (long) side * side);
    Range range = covering(side, side, 16, 16);
    return workload("naive product", range, floats(matrix.length()), matrix, matrix, side);
  }

  /** Rounding may swap two sites that are equally near. */
  private static Workload nearest(int n, int sites) {
    Output found = new Output(INT, 8L * n, 0, 1e-3);
    return workload(
        "nearest",
        covering(n, 64),
        found,
        new Input(FLOAT2, n),
        new Input(FLOAT2, sites),
        sites,
        n);
  }

  private static Workload hash(int n) {
    return workload("hash", covering(n, 256), new Output(UINT, n, 0), new Input(UINT, n), 2024, n);
  }

  /** A particle is eight floats. Rounding decides whether one that just meets a wall bounces. */
  private static Workload particles(int n) {
    Output next = new Output(FLOAT, 8L * n, ROUNDING, 1e-5);
    return workload("particles", covering(n, 128), next, new Input(FLOAT, 8L * n), 0.02f, n);
  }

  private static Workload network(int n) {
    return workload("network", Range.of(n), new Output(FLOAT, n, 0), new Input(FLOAT, n + 16));
  }

  /** Rounding sends a few paths another way. */
  private static Workload pathTracer(int width, int height) {
    Output picture = new Output(FLOAT4, (long) width * height, 1e-3, 0.01);
    return workload("path tracer", covering(width, height, 8, 8), picture, width, height, 2, 6);
  }

  private static Output floats(long length) {
    return new Output(FLOAT, length, ROUNDING);
  }

  /** Whole groups that cover {@code n} work-items. */
  static Range covering(long n, long group) {
    return Range.of(Math.ceilDiv(n, group) * group).withLocal(group);
  }

  private static Range covering(long width, long height, long across, long down) {
    return Range.of(Math.ceilDiv(width, across) * across, Math.ceilDiv(height, down) * down)
        .withLocal(across, down);
  }

  /** The kernel that has the name of its file. */
  private static Workload workload(String name, Range range, Object... arguments) {
    String kernel = name.replace(' ', '_');
    return new Workload(name, source(kernel), List.of(), kernel, range, List.of(arguments));
  }

  private static Source source(String name) {
    return Source.resource(Kernels.class, name + ".cl");
  }
}
