package dev.clove.fdfd.sweep;

import static dev.clove.fdfd.sweep.Bench.film;
import static dev.clove.fdfd.sweep.Bench.wave;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.clove.Device;
import dev.clove.DeviceException;
import dev.clove.DeviceInfo;
import dev.clove.fdfd.Settings;
import dev.clove.fdfd.Solver;
import dev.clove.fdfd.scene.Axis;
import dev.clove.fdfd.scene.Boundary;
import dev.clove.fdfd.scene.Direction;
import dev.clove.fdfd.scene.Extent;
import dev.clove.fdfd.scene.LightSource.Polarisation;
import dev.clove.fdfd.scene.Material;
import dev.clove.fdfd.scene.Port;
import dev.clove.fdfd.scene.Scene;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The memory that a scene is said to need. */
class FootprintTest {
  private static final Extent CELL = Extent.of(0, 80, 10).withBoundary(Boundary.PERIODIC);

  private static Simulation cell(double angle, double azimuth) {
    return Simulation.of(
        film(
                Extent.of(-600, 600, 50),
                Material.of(1.5),
                200,
                wave(Polarisation.S).tilted(angle, azimuth))
            .grid(Axis.Y, CELL)
            .grid(Axis.Z, CELL)
            .build());
  }

  @ParameterizedTest
  @CsvSource({"0, 0", "20, 0", "20, 90"})
  void aSolveTakesAboutWhatWasSaidAndNoMore(double angle, double azimuth) {
    Simulation simulation = cell(angle, azimuth);
    simulation.solve(Bench.SOLVER, 1550, Settings.standard().withMaxIterations(0));
    assertThat(Bench.SOLVER.bytesInUse())
        .isBetween(simulation.bytesNeeded() * 3 / 4, simulation.bytesNeeded());
  }

  @Test
  void aModeTooLargeForTheHeapIsRefusedAtOnce() {
    double side = Math.sqrt(Runtime.getRuntime().maxMemory() / 4000.0);
    Extent wide = Extent.of(0, Math.ceil(side), 1).withPmlCells(1);
    var simulation =
        Simulation.of(
            Scene.builder()
                .wavelengths(1550)
                .grid(Axis.X, Extent.of(0, 4, 1).withPmlCells(1))
                .grid(Axis.Y, wide)
                .grid(Axis.Z, wide)
                .add(Port.at("in", Direction.PLUS_X, 2))
                .build());
    assertThatIllegalArgumentException()
        .isThrownBy(simulation::check)
        .withMessageContainingAll("the mode of port 'in'", "Java heap", "-Xmx");
  }

  @Test
  void aProcessorMustHoldTheHostsArraysToo() {
    try (Device cpu = Device.open("cpu")) {
      DeviceInfo info = cpu.info();
      Extent side =
          Extent.of(0, Math.floor(Math.cbrt(info.memoryBytes() / 400.0)), 1)
              .withBoundary(Boundary.PERIODIC);
      var simulation =
          Simulation.of(
              Scene.builder()
                  .wavelengths(1550)
                  .grid(Axis.X, side)
                  .grid(Axis.Y, side)
                  .grid(Axis.Z, side)
                  .build());
      assertThat(simulation.bytesNeeded()).isLessThan(info.memoryBytes());
      assertThatExceptionOfType(DeviceException.class)
          .isThrownBy(() -> simulation.requireMemory(info))
          .withMessageContainingAll("of memory on cpu", "more on the host", "this machine has");
      assertThatExceptionOfType(DeviceException.class)
          .isThrownBy(() -> Solver.requireMemory(info, simulation.grid(), false))
          .withMessageContaining("more on the host");
    }
  }
}
