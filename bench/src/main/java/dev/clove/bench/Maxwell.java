package dev.clove.bench;

import dev.clove.Device;
import dev.clove.DeviceInfo;
import dev.clove.fdfd.Complex;
import dev.clove.fdfd.Convergence;
import dev.clove.fdfd.GridAxis;
import dev.clove.fdfd.Pml;
import dev.clove.fdfd.Problem;
import dev.clove.fdfd.Settings;
import dev.clove.fdfd.Solver;
import dev.clove.fdfd.YeeGrid;
import dev.clove.formats.HostArray;
import java.time.Duration;
import java.util.List;
import java.util.stream.LongStream;

/**
 * The suite of the Maxwell solver: iterations of COCG on a cube with a PML, a complex permittivity
 * and a current that differ in every cell, and μ = 1.
 *
 * @param side the cells along each axis, at least 8
 * @param patience how long to go on iterating after the time has stopped falling
 */
public record Maxwell(int side, Duration patience) {
  /** What an iteration in two fused kernels moves for each cell: ten passes over a vector. */
  private static final int BYTES_PER_CELL = 480;

  /** Of 31 cells to a wavelength in vacuum. */
  private static final double OMEGA = 0.2;

  /**
   * The speed of an iteration.
   *
   * @param iteration its steady time. It is correct if the recurrence ends at the true residual
   * @param memoryPerCell the bytes that the solver held on the device
   */
  public record Rate(Throughput iteration, double memoryPerCell) {
    /** The cells that an iteration covers, over its time. */
    public double cellsPerSecond() {
      return iteration.bytesPerSecond() / BYTES_PER_CELL;
    }
  }

  /** Checks the side. */
  public Maxwell {
    if (side < 8) {
      throw new IllegalArgumentException("the side must be at least 8, not " + side);
    }
  }

  /** The traffic that a rate counts for each cell of an iteration. */
  public static int bytesPerCell() {
    return BYTES_PER_CELL;
  }

  /** The side that the documentation reports: 256 on a GPU of 6 GiB or more, and 96 elsewhere. */
  public static int standardSide(DeviceInfo device) {
    return device.type() == DeviceInfo.Type.GPU && device.memoryBytes() >= 6L << 30 ? 256 : 96;
  }

  /**
   * A copy kernel and the device's own copy, between buffers as large as all of the solver's, up to
   * 1 GiB.
   */
  public List<Throughput> copies(Device device) {
    long words = Math.min(64L * side * side * side, 1L << 28);
    return Copies.measure(device, words / 512 * 512, patience);
  }

  /** Iterates until the time is steady. */
  public Rate measure(Device device) {
    GridAxis axis = GridAxis.uniform(side, 1).withPml(Pml.of(Math.min(10, side / 4)), OMEGA);
    var grid = new YeeGrid(axis, axis, axis);
    Solver.requireMemory(device.info(), grid, false);
    HostArray epsilon = grid.zeros();
    HostArray current = grid.zeros();
    LongStream.range(0, epsilon.length())
        .parallel()
        .forEach(
            at -> {
              new Complex(3 + 2 * Math.sin(0.37 * at), -1e-3).store(epsilon, at);
              new Complex(Math.sin(1.7 * at), Math.cos(0.31 * at)).store(current, at);
            });
    try (var solver = Solver.on(device)) {
      var watch = new Watch(patience);
      Convergence end =
          solver
              .solve(
                  Problem.of(grid, Complex.of(OMEGA), epsilon, current),
                  Settings.standard().withTolerance(1e-10).withListener(watch))
              .convergence();
      boolean correct = Math.abs(end.residual() - watch.residual) < 1e-6 * (1 + end.residual());
      Duration time = Duration.ofNanos(Math.round(1e6 * end.millisPerIteration()));
      return new Rate(
          new Throughput("COCG iteration", time, grid.cells(), BYTES_PER_CELL, correct),
          (double) solver.bytesInUse() / grid.cells());
    }
  }
}
