package dev.clove.bench;

import dev.clove.Device;
import dev.clove.DeviceInfo;
import dev.clove.stencil.Schedule;
import java.time.Duration;
import java.util.List;

/**
 * The suite of stencils in the text form, on cubes of floats. Each is checked against plain Java at
 * a sample of its points, faces and corners among them, and then timed.
 *
 * @param side the points along each axis, a multiple of 8
 * @param schedule for every stencil
 * @param patience how long to go on stepping after the time has stopped falling
 */
public record Stencils(int side, Schedule schedule, Duration patience) {
  /** The side that the documentation reports. A grid, and so a copy, then has 512 MiB. */
  public static final int SIDE = 512;

  /** The name of the stencil that {@link #peer} competes with. */
  public static final String SEVEN_POINT = "7-point";

  /** Checks the side. */
  public Stencils {
    if (side < 8 || side % 8 != 0) {
      throw new IllegalArgumentException("the side must be a positive multiple of 8, not " + side);
    }
  }

  /** The stencils that {@link #measure} knows. */
  public static List<String> names() {
    return Benchmark.names(StencilCase.ALL);
  }

  /** A copy kernel and the device's own copy, of one grid. The faster gives the copy bandwidth. */
  public List<Throughput> copies(Device device) {
    return Copies.measure(device, points(), patience);
  }

  /** Times one step of a stencil. */
  public Throughput measure(String name, Device device) {
    return new StencilTrial(Benchmark.named(name, StencilCase.ALL), this).run(device);
  }

  /**
   * Times the 7-point operator as a plain OpenCL kernel in tiles of 8³ on a driver, and checks it
   * against the same kernel on {@code cpu}.
   */
  public Throughput peer(Device driver) {
    Workload workload = Kernels.stencilInTiles(side);
    try (Device reference = Device.open("cpu")) {
      Measurement measured = Race.against(reference, workload, driver, patience);
      return new Throughput(
          workload.name(), measured.warm(), points(), 2 * Float.BYTES, measured.agrees());
    }
  }

  /** The problems that {@link #solve} knows. */
  public static List<String> solverNames() {
    return Benchmark.names(MultigridCase.ALL);
  }

  /**
   * Times a solve by one cycle of full multigrid in doubles, norms included. The cube has this side
   * on a GPU, and half of it elsewhere.
   */
  public SolveRate solve(String name, Device device) {
    return Benchmark.named(name, MultigridCase.ALL)
        .run(device, device.info().type() == DeviceInfo.Type.GPU ? side : side / 2, this);
  }

  long points() {
    return (long) side * side * side;
  }
}
