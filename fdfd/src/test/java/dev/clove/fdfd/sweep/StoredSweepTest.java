package dev.clove.fdfd.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.clove.fdfd.Complex;
import dev.clove.fdfd.Convergence;
import dev.clove.fdfd.Settings;
import dev.clove.fdfd.scene.Axis;
import dev.clove.fdfd.scene.Boundary;
import dev.clove.fdfd.scene.Direction;
import dev.clove.fdfd.scene.Extent;
import dev.clove.fdfd.scene.LightSource;
import dev.clove.fdfd.scene.Material;
import dev.clove.fdfd.scene.Mode;
import dev.clove.fdfd.scene.Monitor;
import dev.clove.fdfd.scene.Point;
import dev.clove.fdfd.scene.Port;
import dev.clove.fdfd.scene.Region;
import dev.clove.fdfd.scene.Scene;
import dev.clove.fdfd.scene.Shape;
import dev.clove.fdfd.scene.Span;
import dev.clove.formats.HostArray;
import dev.clove.formats.Npy;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every release must open the sweep in {@code format1}, which has each key. Never edit it. */
class StoredSweepTest {
  private static final double ENDLESS = Double.POSITIVE_INFINITY;

  @TempDir Path folder;

  @BeforeEach
  void copySample() throws IOException {
    Path state = Files.createDirectory(folder.resolve("state"));
    for (String name : List.of("settings.toml", "scene.toml", "1500.toml", "1550.5.toml")) {
      try (InputStream sample = StoredSweepTest.class.getResourceAsStream("format1/" + name)) {
        Files.copy(sample, state.resolve(name));
      }
    }
    for (String run : List.of("1500-1", "1500-2", "1550.5-1", "1550.5-2")) {
      Npy.write(state.resolve(run + ".npy"), HostArray.of(new double[] {1, 1e-7}, 2));
    }
  }

  private static Scene scene() {
    Material oxide = Material.of(1.444);
    var gold =
        new Material.Table(
            "gold",
            List.of(
                new Material.Sample(1400, new Material.Constant(0.4, 9)),
                new Material.Sample(1700, new Material.Constant(0.7, 12))));
    var triangle =
        List.of(new Shape.Vertex(0, 0), new Shape.Vertex(10, 0), new Shape.Vertex(0, 10));
    return Scene.builder()
        .wavelengths(1500, 1550.5, 1600)
        .background(oxide)
        .grid(
            Axis.X,
            Extent.of(-1000, 1000, 20)
                .withBoundary(Boundary.PML, Boundary.PEC)
                .withPmlCells(12)
                .refined(0, 100, 5))
        .grid(Axis.Y, Extent.of(-500, 500, 25).withBoundary(Boundary.PERIODIC).withBlochPhase(30))
        .add(new Shape.Box(gold, Region.ALL.x(0, ENDLESS).y(-10, 10)))
        .add(new Shape.Sphere(Material.conductor(), new Point(1, 2, 3), 40))
        .add(new Shape.Cylinder(gold, new Shape.Vertex(100, 0), 50, Axis.Y, new Span(-ENDLESS, 20)))
        .add(new Shape.Polygon(oxide, triangle, Axis.Z, Span.ALL))
        .add(new LightSource.Dipole(new Point(250, 125, 0), new Point(0, 1, 1), 2, 90))
        .add(
            LightSource.PlaneWave.from(Direction.PLUS_X, -600, LightSource.Polarisation.S)
                .tilted(20, 0))
        .add(
            Port.at("in", Direction.PLUS_X, -800)
                .within(Region.ALL.y(-300, 300))
                .withMode(Mode.tm(1))
                .excited())
        .add(new Monitor.Plane("T", Direction.MINUS_X, 700))
        .add(new Monitor.Box("loss", Region.ALL.x(-300, 300), true))
        .build();
  }

  @Test
  void itOpensWhole() throws IOException {
    Spectrum spectrum = Spectrum.read(folder);

    assertThat(spectrum.scene()).isEqualTo(scene());
    assertThat(spectrum.wavelengths()).containsExactly(1500, 1550.5);
    Response first = spectrum.responses().getFirst();
    assertThat(first.s("in", "in")).isEqualTo(Complex.I);
    assertThat(first.runs().getLast().convergence())
        .isEqualTo(
            Convergence.of(Convergence.Outcome.CONVERGED, 1, 1e-7, new double[] {1, 1e-7}, 0.25));
    assertThat(spectrum.responses().getLast().runs())
        .map(run -> run.convergence().outcome())
        .containsExactly(Convergence.Outcome.ITERATION_LIMIT, Convergence.Outcome.STAGNATED);
  }

  @Test
  void itResumes() throws IOException {
    assertThat(Sweep.resume(folder, Simulation.of(scene()), Settings.standard()).pending())
        .containsExactly(1550.5, 1600.0);
    assertThat(Files.readAllLines(folder.resolve("spectrum.csv")))
        .startsWith(
            "wavelength_nm,converged,in from sources,T from sources,loss from sources,in from in,T from in,loss from in",
            "1500,true,0.250000000,0.125000000,-2.00000000,1.00000000,0.500000000,0.750000000");
  }

  @ParameterizedTest
  @ValueSource(strings = {"settings.toml", "scene.toml", "1500.toml"})
  void aLaterFormatIsNotTakenForDamage(String name) throws IOException {
    Path file = folder.resolve("state").resolve(name);
    Files.writeString(file, Files.readString(file).replace("format = 1", "format = 2"));

    assertThatExceptionOfType(SweepMismatchException.class)
        .isThrownBy(() -> Spectrum.read(folder))
        .withMessageEndingWith("format 2, from a later release of Clove");
  }
}
