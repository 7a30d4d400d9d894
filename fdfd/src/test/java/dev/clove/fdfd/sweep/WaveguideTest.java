package dev.clove.fdfd.sweep;

import static dev.clove.fdfd.sweep.Bench.OXIDE;
import static dev.clove.fdfd.sweep.Bench.SETTINGS;
import static dev.clove.fdfd.sweep.Bench.SILICON;
import static dev.clove.fdfd.sweep.Bench.SOLVER;
import static dev.clove.fdfd.sweep.Bench.modes;
import static dev.clove.fdfd.sweep.Bench.solve;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.clove.fdfd.Complex;
import dev.clove.fdfd.Settings;
import dev.clove.fdfd.scene.Axis;
import dev.clove.fdfd.scene.Boundary;
import dev.clove.fdfd.scene.Direction;
import dev.clove.fdfd.scene.Extent;
import dev.clove.fdfd.scene.Material;
import dev.clove.fdfd.scene.Mode;
import dev.clove.fdfd.scene.Monitor;
import dev.clove.fdfd.scene.Point;
import dev.clove.fdfd.scene.Port;
import dev.clove.fdfd.scene.Region;
import dev.clove.fdfd.scene.Scene;
import dev.clove.fdfd.scene.Shape;
import dev.clove.fdfd.scene.Span;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Ports and S-parameters. */
class WaveguideTest {
  private static final Material CORE = Material.of(2.845);

  private static Scene.Builder guide(double width) {
    return Scene.builder()
        .grid(Axis.X, Extent.of(-600, 600, 40))
        .grid(Axis.Y, Extent.of(-1200, 1200, 40))
        .wavelengths(1550)
        .background(OXIDE)
        .add(new Shape.Box(CORE, Region.ALL.y(-width / 2, width / 2)));
  }

  @ParameterizedTest
  @EnumSource(names = {"TE", "TM"})
  void aStraightGuideTransmitsAllItsPowerOneWay(Mode.Family family) {
    var mode = new Mode(family, 0);
    Scene.Builder scene =
        guide(400)
            .add(Port.at("in", Direction.MINUS_X, 310).withMode(mode).excited())
            .add(Port.at("out", Direction.PLUS_X, -425).withMode(mode))
            .add(new Monitor.Plane("ahead", Direction.MINUS_X, 0))
            .add(new Monitor.Plane("behind", Direction.PLUS_X, 520));
    Response response = solve(scene);
    assertThat(response.power("out")).isCloseTo(1, within(1e-5));
    assertThat(response.power("ahead")).isCloseTo(1, within(1e-5));
    assertThat(response.power("in")).isLessThan(1e-7);
    assertThat(response.power("behind")).isCloseTo(0, within(1e-7));
    double wavenumber = modes(scene).getFirst().n() * 2 * Math.PI / 1550;
    assertThat(
            response
                .s("out", "in")
                .minus(Complex.polar(1, -735 * Math.asin(wavenumber * 20) / 20))
                .abs())
        .isLessThan(1e-4);
  }

  @Test
  void anOddModeKeepsItsSignAcrossWavelengthsAndPorts() {
    Scene scene =
        guide(800)
            .grid(Axis.X, Extent.of(-200, 200, 40))
            .add(Port.at("in", Direction.PLUS_X, -40).withMode(Mode.te(1)).excited())
            .add(
                Port.at("out", Direction.MINUS_X, 0)
                    .withMode(Mode.te(1))
                    .within(Region.ALL.y(-1000, 1200)))
            .build();
    var simulation = Simulation.of(scene);
    for (double wavelength = 1400; wavelength <= 1700; wavelength += 100) {
      assertThat(simulation.solve(SOLVER, wavelength, SETTINGS).s("out", "in").re())
          .isBetween(0.85, 0.95);
    }
  }

  /** Metal walls keep all the power in the ports' modes. */
  @Test
  @Tag("slow")
  void aClosedJunctionIsReciprocalAndUnitary() {
    Scene.Builder scene =
        Scene.builder()
            .grid(Axis.X, Extent.of(-2000, 2000, 50).refined(-200, 300, 25).withPmlCells(16))
            .grid(Axis.Y, Extent.of(-600, 2500, 50).withPmlCells(16))
            .wavelengths(1550)
            .background(Material.conductor())
            .add(new Shape.Box(Material.vacuum(), Region.ALL.y(-500, 500)))
            .add(new Shape.Box(OXIDE, Region.ALL.x(-400, 400).y(500, 9000)))
            .add(new Shape.Cylinder(CORE, new Shape.Vertex(130, -90), 170, Axis.Z, Span.ALL))
            .add(Port.at("a", Direction.PLUS_X, -1712).withMode(Mode.te(0)).excited())
            .add(Port.at("b", Direction.MINUS_X, 1800).withMode(Mode.te(0)).excited())
            .add(Port.at("c", Direction.MINUS_Y, 2300).withMode(Mode.te(0)).excited());
    Response response = solve(scene);
    List<String> ports = List.of("a", "b", "c");
    for (String one : ports) {
      for (String other : ports) {
        Complex product =
            ports.stream()
                .map(via -> response.s(via, one).conjugate().times(response.s(via, other)))
                .reduce(Complex.ZERO, Complex::plus);
        assertThat(response.s(one, other).abs()).isGreaterThan(0.05);
        assertThat(response.s(one, other).minus(response.s(other, one)).abs()).isLessThan(1e-4);
        assertThat(product.minus(one.equals(other) ? Complex.ONE : Complex.ZERO).abs())
            .isLessThan(1e-4);
      }
    }
  }

  @Test
  void modeConversionIsReciprocalInAnOpenGuideWithLoss() {
    Response response =
        solve(
            guide(800)
                .add(new Shape.Box(Material.of(2.845, 0.02), Region.ALL.x(0, 999).y(-400, 400)))
                .add(new Shape.Sphere(OXIDE, new Point(0, 200, 0), 150))
                .add(Port.at("even", Direction.PLUS_X, -440).withMode(Mode.te(0)).excited())
                .add(Port.at("odd", Direction.MINUS_X, 440).withMode(Mode.te(1)).excited()));
    assertThat(response.s("odd", "even").abs()).isGreaterThan(0.1);
    assertThat(response.s("odd", "even").minus(response.s("even", "odd")).abs()).isLessThan(1e-4);
  }

  @Test
  void aSiliconStripTransmitsAllItsPower() {
    Response response =
        solve(
            Scene.builder()
                .grid(Axis.X, Extent.of(-200, 200, 40))
                .grid(
                    Axis.Y,
                    Extent.of(0, 750, 50).withBoundary(Boundary.PEC, Boundary.PML).withPmlCells(6))
                .grid(
                    Axis.Z,
                    Extent.of(0, 660, 55).withBoundary(Boundary.PMC, Boundary.PML).withPmlCells(6))
                .wavelengths(1550)
                .background(OXIDE)
                .add(new Shape.Box(SILICON, Region.ALL.y(-250, 250).z(-110, 110)))
                .add(Port.at("in", Direction.PLUS_X, -120).excited())
                .add(Port.at("out", Direction.MINUS_X, 120))
                .add(new Monitor.Plane("flux", Direction.PLUS_X, 160)),
            Settings.standard());
    assertThat(response.power("out")).isCloseTo(1, within(1e-3));
    assertThat(response.power("flux")).isCloseTo(1, within(1e-3));
    assertThat(response.power("in")).isLessThan(1e-4);
  }
}
