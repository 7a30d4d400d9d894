package dev.clove.fdfd.sweep;

import static dev.clove.fdfd.sweep.Bench.OXIDE;
import static dev.clove.fdfd.sweep.Bench.SILICON;
import static dev.clove.fdfd.sweep.Bench.solve;
import static dev.clove.fdfd.sweep.Bench.wave;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.clove.fdfd.Settings;
import dev.clove.fdfd.scene.Axis;
import dev.clove.fdfd.scene.Boundary;
import dev.clove.fdfd.scene.Direction;
import dev.clove.fdfd.scene.Extent;
import dev.clove.fdfd.scene.LightSource;
import dev.clove.fdfd.scene.LightSource.Polarisation;
import dev.clove.fdfd.scene.Material;
import dev.clove.fdfd.scene.Monitor;
import dev.clove.fdfd.scene.Point;
import dev.clove.fdfd.scene.Region;
import dev.clove.fdfd.scene.Scene;
import dev.clove.fdfd.scene.Shape;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Boxed plane waves, dipoles and closed monitors. */
@Tag("slow")
class ScatteringTest {
  private static final double RADIUS = 100;
  private static final double MIE = 0.796830;

  private static Region cube(double half) {
    return Region.ALL.x(-half, half).y(-half, half).z(-half, half);
  }

  /** The scattering efficiency of a sphere with m = 2 and x = 1, from a quarter of it. */
  static double efficiency(int cellsPerRadius) {
    double step = RADIUS / cellsPerRadius;
    double half = RADIUS + 6 * step;
    Response response =
        solve(
            Scene.builder()
                .wavelengths(2 * Math.PI * RADIUS)
                .grid(Axis.X, Extent.of(-half, half, step))
                .grid(Axis.Y, Extent.of(0, half, step).withBoundary(Boundary.PEC, Boundary.PML))
                .grid(Axis.Z, Extent.of(0, half, step).withBoundary(Boundary.PMC, Boundary.PML))
                .add(new Shape.Sphere(Material.of(2), new Point(0, 0, 0), RADIUS))
                .add(
                    LightSource.PlaneWave.within(
                        cube(RADIUS + 3 * step), Direction.PLUS_X, Polarisation.Y))
                .add(new Monitor.Box("scattered", cube(RADIUS + 5 * step)))
                .add(new Monitor.Box("absorbed", cube(RADIUS + step), true)),
            Settings.standard());
    assertThat(Math.abs(response.power("absorbed"))).isLessThan(1e-4 * response.power("scattered"));
    return 4 * response.power("scattered") / (Math.PI * RADIUS * RADIUS);
  }

  @Test
  void aSphereScattersAsMieSays() {
    assertThat(efficiency(6)).isCloseTo(MIE, withinPercentage(6));
  }

  /** A diagonal permittivity leaves an error of first order on a curved face. */
  @Test
  void finerSpheresConvergeOnMiesValue() {
    double fine = efficiency(12);
    assertThat(fine).isCloseTo(MIE, withinPercentage(3));
    assertThat(2 * fine - efficiency(6)).isCloseTo(MIE, withinPercentage(0.3));
  }

  @ParameterizedTest
  @EnumSource(names = {"S", "P"})
  void anEmptyBoxScattersNothingAtAnyAngleOnUnevenCells(Polarisation polarisation) {
    Response response =
        solve(
            Scene.builder()
                .wavelengths(1000)
                .background(OXIDE)
                .grid(Axis.X, Extent.of(-600, 600, 40).refined(0, 100, 15))
                .grid(Axis.Y, Extent.of(-600, 600, 25))
                .add(
                    LightSource.PlaneWave.within(cube(400), Direction.MINUS_Y, polarisation)
                        .tilted(30, 0))
                .add(new Monitor.Box("scattered", cube(520)))
                .add(new Monitor.Plane("through", Direction.MINUS_Y, 0, Region.ALL.x(0, 100))));
    assertThat(response.power("scattered")).isCloseTo(0, within(1e-9));
    assertThat(response.power("through"))
        .isCloseTo(100 * Math.cos(Math.toRadians(30)), withinPercentage(1));
  }

  @ParameterizedTest
  @CsvSource({"1, Z", "2, Z", "2, X"})
  void aDipoleRadiatesUnitPowerThroughAnyBox(int dimensions, Axis polarisation) {
    Scene.Builder scene =
        Scene.builder()
            .wavelengths(1550)
            .background(OXIDE)
            .add(LightSource.Dipole.at(new Point(7, -12, 0), polarisation))
            .add(new Monitor.Box("near", cube(100)))
            .add(new Monitor.Box("far", Region.ALL.x(-300, 380).y(-200, 350)));
    Stream.of(Axis.values())
        .limit(dimensions)
        .forEach(axis -> scene.grid(axis, Extent.of(-400, 400, 25).refined(150, 250, 10)));
    Response response = solve(scene);
    assertThat(response.power("near"))
        .isCloseTo(1, within(0.01))
        .isCloseTo(response.power("far"), within(1e-7));
  }

  @ParameterizedTest
  @CsvSource({"PEC, -1", "PMC, 1"})
  void aMirrorChangesADipolesPower(Boundary wall, double sign) {
    Response response =
        solve(
            Scene.builder()
                .wavelengths(1550)
                .grid(Axis.X, Extent.of(0, 800, 5).withBoundary(wall, Boundary.PML))
                .add(LightSource.Dipole.at(new Point(132, 0, 0), Axis.Z))
                .add(new Monitor.Box("all", Region.ALL.x(-1, 700))));
    assertThat(response.power("all"))
        .isCloseTo(1 + sign * Math.cos(4 * Math.PI * 132 / 1550), within(1e-3));
  }

  @Test
  void aGratingConservesPowerWhereverItsCellIsCut() {
    double[] transmitted = new double[2];
    for (int i = 0; i < 2; i++) {
      Response response =
          solve(
              Scene.builder()
                  .wavelengths(1550)
                  .grid(Axis.X, Extent.of(-800, 1000, 25).withPmlCells(20))
                  .grid(
                      Axis.Y,
                      Extent.of(-200 * i, 700 - 200 * i, 25).withBoundary(Boundary.PERIODIC))
                  .add(new Shape.Box(SILICON, Region.ALL.x(0, 200).y(0, 310)))
                  .add(wave(Polarisation.S).tilted(20, 0))
                  .add(new Monitor.Plane("T", Direction.PLUS_X, 400))
                  .add(new Monitor.Plane("R", Direction.MINUS_X, -400)));
      assertThat(response.power("T") + response.power("R")).isCloseTo(1, within(1e-3));
      transmitted[i] = response.power("T");
    }
    assertThat(transmitted[0]).isBetween(0.01, 0.99).isCloseTo(transmitted[1], within(1e-6));
  }
}
