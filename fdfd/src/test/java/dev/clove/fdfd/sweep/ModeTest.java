package dev.clove.fdfd.sweep;

import static dev.clove.fdfd.sweep.Bench.OXIDE;
import static dev.clove.fdfd.sweep.Bench.SILICON;
import static dev.clove.fdfd.sweep.Bench.modes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.clove.fdfd.Complex;
import dev.clove.fdfd.scene.Axis;
import dev.clove.fdfd.scene.Boundary;
import dev.clove.fdfd.scene.Direction;
import dev.clove.fdfd.scene.Extent;
import dev.clove.fdfd.scene.Material;
import dev.clove.fdfd.scene.Mode;
import dev.clove.fdfd.scene.Point;
import dev.clove.fdfd.scene.Port;
import dev.clove.fdfd.scene.Region;
import dev.clove.fdfd.scene.Scene;
import dev.clove.fdfd.scene.SceneException;
import dev.clove.fdfd.scene.Shape;
import dev.clove.fdfd.scene.Span;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The mode solver, against exact indices. */
class ModeTest {
  private static Scene.Builder section(Mode... modes) {
    Scene.Builder scene =
        Scene.builder()
            .grid(Axis.X, Extent.of(-30, 30, 10).withPmlCells(1))
            .wavelengths(1550)
            .background(OXIDE);
    Stream.of(modes)
        .forEach(mode -> scene.add(Port.at(mode.toString(), Direction.PLUS_X, 0).withMode(mode)));
    return scene;
  }

  private static Scene.Builder strip(double step, Mode... modes) {
    return section(modes)
        .grid(Axis.Y, Extent.of(-1010, 1010, step))
        .grid(Axis.Z, Extent.of(-910, 910, step))
        .add(new Shape.Box(SILICON, Region.ALL.y(-250, 250).z(-110, 110)));
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.3, 0.5})
  void slabModesConvergeInSecondOrderWhereverTheFacesFall(double offset) {
    for (double step : new double[] {20, 10, 5, 2.5}) {
      List<PortMode> modes =
          modes(
              section(Mode.te(0), Mode.tm(0))
                  .grid(Axis.Z, Extent.of(-1600, 1800, step))
                  .add(new Shape.Box(SILICON, Region.ALL.z(offset * step, 220 + offset * step))));
      assertThat(modes.getFirst().n()).isCloseTo(2.844816, within(1.5e-5 * step * step));
      assertThat(modes.getLast().n()).isCloseTo(2.051101, within(3e-5 * step * step));
      assertThat(modes.getFirst().teShare() - modes.getLast().teShare())
          .isCloseTo(1, within(1e-12));
    }
  }

  @Test
  void aSiliconStripHasItsKnownModes() {
    checkStrip(20, 0.002, 0.007);
  }

  @Test
  @Tag("slow")
  void finerCellsComeCloserToThem() {
    checkStrip(10, 0.0005, 0.002);
  }

  private static void checkStrip(double step, double teError, double tmError) {
    List<PortMode> modes = modes(strip(step, Mode.FUNDAMENTAL, Mode.tm(0), Mode.number(1)));
    assertThat(modes.get(0).n()).isCloseTo(2.442, within(teError));
    assertThat(modes.get(0).teShare()).isGreaterThan(0.95);
    assertThat(modes.get(1).n()).isCloseTo(1.769, within(tmError)).isEqualTo(modes.get(2).n());
    assertThat(modes.get(1).teShare()).isLessThan(0.1);
  }

  @Test
  void mirrorPlanesGiveTheWholeStripsModes() {
    Shape core = new Shape.Box(SILICON, Region.ALL.y(-250, 250).z(-110, 110));
    List<PortMode> whole =
        modes(
            section(Mode.te(0), Mode.tm(0))
                .grid(Axis.Y, Extent.of(-800, 800, 40))
                .grid(Axis.Z, Extent.of(-800, 800, 40))
                .add(core));
    for (int i = 0; i < 2; i++) {
      Boundary y = i == 0 ? Boundary.PEC : Boundary.PMC;
      Boundary z = i == 0 ? Boundary.PMC : Boundary.PEC;
      PortMode quarter =
          modes(
                  section(Mode.FUNDAMENTAL)
                      .grid(Axis.Y, Extent.of(0, 800, 40).withBoundary(y, Boundary.PML))
                      .grid(Axis.Z, Extent.of(-800, 0, 40).withBoundary(Boundary.PML, z))
                      .add(core))
              .getFirst();
      assertThat(quarter.n()).isCloseTo(whole.get(i).n(), within(1e-8));
    }
  }

  @Test
  void aRoundCoreHasTwoEqualModesOfCleanPolarisation() {
    List<PortMode> modes =
        modes(
            section(Mode.number(0), Mode.number(1))
                .background(Material.vacuum())
                .grid(Axis.Y, Extent.of(-1500, 1500, 50))
                .grid(Axis.Z, Extent.of(-1500, 1500, 50))
                .add(
                    new Shape.Cylinder(
                        Material.of(2), new Shape.Vertex(0, 0), 400, Axis.X, Span.ALL)));
    assertThat(modes.getFirst().n()).isCloseTo(modes.getLast().n(), within(1e-6));
    assertThat(modes.getFirst().teShare())
        .isGreaterThan(0.95)
        .isCloseTo(1 - modes.getLast().teShare(), within(1e-4));
  }

  @Test
  void aMetalCarriesItsPlasmon() {
    Complex metal = new Complex(0.3, -4).times(new Complex(0.3, -4));
    Complex oxide = Complex.of(1.444 * 1.444);
    Complex exact = metal.times(oxide).dividedBy(metal.plus(oxide)).sqrt();
    PortMode mode =
        modes(
                section(Mode.tm(0))
                    .grid(Axis.Y, Extent.of(-500, 3500, 20).refined(-200, 20, 2))
                    .add(new Shape.Box(Material.of(0.3, 4), Region.ALL.y(-600, 0))))
            .getFirst();
    assertThat(mode.n()).isCloseTo(exact.re(), within(2e-4));
    assertThat(mode.k()).isCloseTo(-exact.im(), withinPercentage(0.5));
  }

  @Test
  void aHollowGuideHasItsCutOff() {
    PortMode mode =
        modes(
                section(Mode.FUNDAMENTAL)
                    .background(Material.conductor())
                    .grid(Axis.Y, Extent.of(-100, 1100, 20))
                    .grid(Axis.Z, Extent.of(-100, 500, 50))
                    .add(new Shape.Box(Material.vacuum(), Region.ALL.y(0, 1000).z(0, 400))))
            .getFirst();
    assertThat(mode.n()).isCloseTo(Math.sqrt(1 - Math.pow(1550 / 2000.0, 2)), within(3e-4));
  }

  @Test
  void aMissingModeIsRefusedWithThoseThatExist() {
    assertThatThrownBy(
            () ->
                modes(
                    section(Mode.te(1))
                        .grid(Axis.Z, Extent.of(-1000, 1200, 10))
                        .add(new Shape.Box(SILICON, Region.ALL.z(0, 220)))))
        .isInstanceOf(SceneException.class)
        .hasMessageContaining("no guided mode TE1 at 1550 nm: it has TE0 (2.84")
        .hasMessageContaining("TM0 (2.05");
  }

  @ParameterizedTest
  @ValueSource(doubles = {10, 1})
  void aClippedModeIsNoticedAtAnyStep(double step) {
    Scene scene =
        section(Mode.te(0))
            .grid(Axis.Z, Extent.of(-150, 1000, step))
            .add(new Shape.Box(SILICON, Region.ALL.z(0, 220)))
            .build();
    assertThat(Simulation.of(scene).check())
        .singleElement()
        .asString()
        .containsPattern("still has 1[345]% of its peak");
  }

  private static List<String> warningsOfGuide(double end, Direction out) {
    return Simulation.of(
            section()
                .grid(Axis.X, Extent.of(-500, 500, 20))
                .grid(Axis.Y, Extent.of(-1000, 1000, 20))
                .add(new Shape.Box(SILICON, Region.ALL.x(-500, end).y(-200, 200)))
                .add(Port.at("in", Direction.PLUS_X, -300).excited())
                .add(Port.at("out", out, 300))
                .build())
        .check();
  }

  @Test
  void aPortThatWouldMisreadGetsAWarning() {
    assertThat(warningsOfGuide(500, Direction.MINUS_X)).isEmpty();
    assertThat(warningsOfGuide(500, Direction.PLUS_X))
        .singleElement()
        .asString()
        .contains("port 'out' faces away");
    assertThat(warningsOfGuide(440, Direction.MINUS_X))
        .singleElement()
        .asString()
        .contains("changes behind port 'out'");
    // Here it reads the reflection from the guide's end.
    assertThat(warningsOfGuide(440, Direction.PLUS_X)).isEmpty();
  }

  @Test
  void coarseCellsAndTightWindowsGetWarnings() {
    Scene scene =
        section(Mode.tm(0))
            .grid(Axis.Z, Extent.of(-300, 480, 60))
            .add(new Shape.Box(SILICON, Region.ALL.z(0, 220)))
            .add(new Shape.Sphere(SILICON, new Point(0, 500, 0), 10))
            .build();
    assertThat(Simulation.of(scene).check())
        .satisfiesExactly(
            text ->
                assertThat(text).contains("y = 490 nm to 510 nm, z = -10 nm to 10 nm lies outside"),
            text -> assertThat(text).contains("too coarse", "7.4 cells in z", "44 nm"),
            text -> assertThat(text).contains("port 'TM0'", "widen"));
  }
}
