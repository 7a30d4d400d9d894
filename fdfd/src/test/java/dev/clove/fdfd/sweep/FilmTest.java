package dev.clove.fdfd.sweep;

import static dev.clove.fdfd.sweep.Bench.airy;
import static dev.clove.fdfd.sweep.Bench.film;
import static dev.clove.fdfd.sweep.Bench.power;
import static dev.clove.fdfd.sweep.Bench.solve;
import static dev.clove.fdfd.sweep.Bench.wave;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.clove.fdfd.Complex;
import dev.clove.fdfd.scene.Axis;
import dev.clove.fdfd.scene.Boundary;
import dev.clove.fdfd.scene.Direction;
import dev.clove.fdfd.scene.Extent;
import dev.clove.fdfd.scene.LightSource.Polarisation;
import dev.clove.fdfd.scene.Material;
import dev.clove.fdfd.scene.Monitor;
import dev.clove.fdfd.scene.Port;
import dev.clove.fdfd.scene.Region;
import dev.clove.fdfd.scene.Scene;
import dev.clove.fdfd.scene.Shape;
import java.util.List;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Plane waves on layers, against Airy's formula. */
@Tag("slow")
class FilmTest {
  private static final Material FILM = Material.of(3.476);
  private static final double EXACT = 0.995609;

  @ParameterizedTest
  @CsvSource({"20, 0.997460", "10, 0.996112", "5, 0.995737"})
  void aSlabTransmitsWhatTheGridShould(double step, double expected) {
    Response response =
        solve(
            film(
                Extent.of(-600 - step / 2, 600 + step / 2, step).withPmlCells(20),
                FILM,
                220,
                wave(Polarisation.Z)));
    assertThat(response.power("T")).isCloseTo(expected, within(2e-6));
    assertThat(response.power("T") + response.power("R")).isCloseTo(1, within(2e-6));
    assertThat(response.power("T") - EXACT).isCloseTo(4.9e-6 * step * step, withinPercentage(10));
  }

  @Test
  void nothingRunsBackwardsFromTheSourceEvenOnACoarseGrid() {
    Response response =
        solve(
            film(
                Extent.of(-700, 700, 100).withPmlCells(30),
                Material.vacuum(),
                220,
                wave(Polarisation.Z)));
    assertThat(response.power("T")).isCloseTo(1, within(1e-6));
    assertThat(response.power("R")).isCloseTo(0, within(1e-10));
  }

  @ParameterizedTest
  @EnumSource(names = {"S", "P"})
  void obliqueWavesConvergeInSecondOrderWithFacesWithinCells(Polarisation polarisation) {
    double exact =
        power(airy(Complex.of(3.476), 163, 50, polarisation == Polarisation.P).getLast());
    for (double step : new double[] {16, 8, 4}) {
      Response response =
          solve(
              film(
                  Extent.of(-603, 597, step).withPmlCells(20),
                  FILM,
                  163,
                  wave(polarisation).tilted(50, 0)));
      assertThat(response.power("T")).isCloseTo(exact, within(1.2e-5 * step * step));
      assertThat(response.power("T") + response.power("R")).isCloseTo(1, within(2e-4));
    }
  }

  @ParameterizedTest
  @CsvSource({"S, 80", "P, 85", "S, 88"})
  void thePmlAbsorbsNearGrazing(Polarisation polarisation, double angle) {
    Response response =
        solve(
            film(
                Extent.of(-600, 600, 5),
                Material.of(1.5),
                220,
                wave(polarisation).tilted(angle, 0)));
    List<Complex> exact = airy(Complex.of(1.5), 220, angle, polarisation == Polarisation.P);
    assertThat(response.power("T")).isCloseTo(power(exact.getLast()), withinPercentage(0.2));
    assertThat(response.power("R")).isCloseTo(power(exact.getFirst()), withinPercentage(0.2));
  }

  /**
   * A period of 1574 nm sends the first orders off at 80 degrees. Only an echo knows the grid's
   * end.
   */
  @Test
  void aThickerPmlAbsorbsAGrazingOrder() {
    double[] reflected =
        DoubleStream.of(600, 1500)
            .map(
                end ->
                    solve(
                            film(
                                    Extent.of(-end, end, 75).withPmlCells(40),
                                    Material.of(1.5),
                                    150,
                                    wave(Polarisation.Z))
                                .grid(
                                    Axis.Y, Extent.of(0, 1574, 100).withBoundary(Boundary.PERIODIC))
                                .add(new Shape.Box(Material.vacuum(), Region.ALL.y(0, 700))))
                        .power("R"))
            .toArray();
    assertThat(reflected[0]).isGreaterThan(0.01).isCloseTo(reflected[1], withinPercentage(0.05));
  }

  @Test
  void aPeriodicCellGivesWhatTheEndlessFilmDoes() {
    var wave = wave(Polarisation.S).tilted(35, 0);
    Response response =
        solve(
            film(Extent.of(-600, 600, 10), FILM, 220, wave)
                .grid(Axis.Y, Extent.of(0, 60, 10).withBoundary(Boundary.PERIODIC)));
    assertThat(response.power("T"))
        .isCloseTo(power(airy(Complex.of(3.476), 220, 35, false).getLast()), within(2e-3));
    assertThat(response.power("T") + response.power("R")).isCloseTo(1, within(1e-4));
  }

  @ParameterizedTest
  @CsvSource({"2, 0.3, 220", "0.52, 10.7, 20"})
  void positiveKAbsorbs(double n, double k, double thickness) {
    var box = new Monitor.Box("A", Region.ALL.x(-50, 300), true);
    Response response =
        solve(
            film(
                    Extent.of(-600, 600, 10).refined(0, thickness, 2),
                    Material.of(n, k),
                    thickness,
                    wave(Polarisation.Z))
                .add(box));
    List<Complex> exact = airy(new Complex(n, -k), thickness, 0, false);
    assertThat(response.power("R")).isCloseTo(power(exact.getFirst()), withinPercentage(0.3));
    assertThat(response.power("T")).isCloseTo(power(exact.getLast()), withinPercentage(0.3));
    assertThat(response.power("A"))
        .isGreaterThan(0.03)
        .isCloseTo(1 - response.power("R") - response.power("T"), within(1e-4));
  }

  @Test
  void portsGiveAirysAmplitudesWithPhasesAtTheirOwnPlanes() {
    Response response =
        solve(
            Scene.builder()
                .grid(Axis.X, Extent.of(-400, 500, 2.5).withPmlCells(20))
                .wavelengths(1550)
                .add(new Shape.Box(FILM, Region.ALL.x(0, 150)))
                .add(Port.at("a", Direction.PLUS_X, -301).excited())
                .add(Port.at("b", Direction.MINUS_X, 373.7).excited()));
    List<Complex> exact = airy(Complex.of(3.476), 150, 0, false);
    assertThat(response.s("a", "a").minus(exact.getFirst().times(travel(602))).abs())
        .isLessThan(5e-4);
    assertThat(response.s("b", "b").minus(exact.getFirst().times(travel(2 * 223.7))).abs())
        .isLessThan(5e-4);
    assertThat(response.s("b", "a").minus(exact.getLast().times(travel(301 + 223.7))).abs())
        .isLessThan(5e-4);
  }

  @ParameterizedTest
  @CsvSource({"PEC, -1", "PMC, 1"})
  void aWallReflectsAtItsOwnPlane(Boundary wall, double sign) {
    for (Direction direction : List.of(Direction.PLUS_X, Direction.MINUS_X)) {
      Extent x = Extent.of(-500, 500, 5).withPmlCells(20);
      Response response =
          solve(
              Scene.builder()
                  .grid(
                      Axis.X,
                      direction.sign() > 0
                          ? x.withBoundary(Boundary.PML, wall)
                          : x.withBoundary(wall, Boundary.PML))
                  .wavelengths(1550)
                  .add(Port.at("a", direction, 0).excited()));
      assertThat(response.s("a", "a").minus(travel(1000).times(sign)).abs()).isLessThan(2e-4);
    }
  }

  @Test
  void aConductorReflectsAtItsFace() {
    Response response =
        solve(
            Scene.builder()
                .grid(Axis.X, Extent.of(-500, 500, 5).withPmlCells(20))
                .wavelengths(1550)
                .add(new Shape.Box(Material.conductor(), Region.ALL.x(300, 400)))
                .add(Port.at("a", Direction.PLUS_X, 0).excited()));
    assertThat(response.s("a", "a").plus(travel(600)).abs()).isLessThan(2e-4);
  }

  private static Complex travel(double length) {
    return Complex.polar(1, -2 * Math.PI * length / 1550);
  }
}
