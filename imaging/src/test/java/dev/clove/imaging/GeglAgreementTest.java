package dev.clove.imaging;

import static dev.clove.imaging.SampleChains.premultiplied;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.clove.Device;
import dev.clove.DeviceChoice;
import dev.clove.imaging.operations.Registry;
import java.awt.image.Raster;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Runs the same chains here and in GEGL. The scalar path is the quicker to compile so many. */
class GeglAgreementTest {
  private static final double TOLERANCE = 1e-4;

  @TempDir static Path folder;
  private static SampleChains samples;
  private static Device device;
  private static Renderer renderer;

  @BeforeAll
  static void start() throws IOException {
    device = Device.open(DeviceChoice.named("cpu").withVectorisation(false).withThreads(1));
    renderer = Renderer.on(device);
    samples = new SampleChains(folder);
  }

  @AfterAll
  static void stop() {
    device.close();
  }

  @Test
  void everyOperationThatGeglHasIsCompared() throws IOException {
    List<String> used = SampleChains.chains().stream().flatMap(samples::words).toList();
    assertThat(Registry.names())
        .filteredOn(name -> !used.contains(name))
        .containsExactly("box-max", "box-min", "fit", "watermark");
  }

  /** Our chain, GEGL's, and how far apart their results may be. */
  private record Case(String ours, String theirs, double tolerance) {}

  private static List<Case> cases() throws IOException {
    List<Case> cases = new ArrayList<>();
    SampleChains.chains().forEach(chain -> cases.add(new Case(chain, chain, TOLERANCE)));
    String percentile = "OPAQUE median-blur neighborhood=square radius=4 percentile=";
    cases.add(new Case("OPAQUE box-max", percentile + 100, TOLERANCE));
    cases.add(new Case("OPAQUE box-min", percentile + 0, TOLERANCE));
    // GEGL's crop ignores reset-origin.
    String crop = "A crop x=3 y=5 width=20 height=11 ";
    cases.add(new Case(crop + "reset-origin=true", crop + "translate x=-3 y=-5", TOLERANCE));
    // GEGL's default is a recursive approximation, and Clove's the Gaussian itself.
    cases.add(new Case("A gaussian-blur", "A gaussian-blur filter=fir", TOLERANCE));
    // Clove's filter is wider than GEGL's few samples, so they are close only on smooth pictures.
    for (String shrink : List.of("x=0.7 y=0.25", "x=0.3 y=0.3 sampler=cubic")) {
      String chain = "A gaussian-blur std-dev-x=8 std-dev-y=8 filter=fir scale-ratio " + shrink;
      cases.add(new Case(chain, chain, 0.02));
    }
    return cases;
  }

  /** GEGL is slow to start, so it draws all results on one sheet, each with a margin. */
  @TestFactory
  List<DynamicTest> agrees() throws Exception {
    assumeTrue(Gegl.isInstalled(), "the gegl program is not installed");
    List<Case> cases = cases();
    List<Region> cells = cases.stream().map(each -> graph(each).bounds().grown(2, 2)).toList();
    int width = cells.stream().mapToInt(Region::width).max().orElseThrow();
    int height = cells.stream().mapToInt(Region::height).sum();
    var sheet =
        new StringBuilder("rectangle x=0 y=0 color=none width=" + width + " height=" + height);
    List<Region> places = new ArrayList<>();
    for (int i = 0; i < cases.size(); i++) {
      Region cell = cells.get(i);
      int top = i == 0 ? 0 : places.getLast().bottom();
      places.add(new Region(0, top, cell.width(), cell.height()));
      sheet.append(
          " over aux=[ %s crop x=%s y=%s width=%s height=%s translate x=%s y=%s ]"
              .formatted(
                  cases.get(i).theirs,
                  cell.x(),
                  cell.y(),
                  cell.width(),
                  cell.height(),
                  -cell.x(),
                  top - cell.y()));
    }
    Raster theirs = Gegl.run(samples.words(sheet.toString()).toList(), folder);
    return IntStream.range(0, cases.size())
        .mapToObj(
            i ->
                dynamicTest(
                    cases.get(i).ours,
                    () -> compare(cases.get(i), cells.get(i), theirs, places.get(i))))
        .toList();
  }

  /** In premultiplied light, since a colour without alpha means nothing. */
  private static void compare(Case pair, Region cell, Raster sheet, Region place) {
    float[] ours = renderer.toFloatArray(graph(pair), cell);
    float[] theirs = sheet.getPixels(0, place.y(), place.width(), place.height(), (float[]) null);
    IntToDoubleFunction distance = i -> Math.abs(premultiplied(ours, i) - premultiplied(theirs, i));
    int worst =
        IntStream.range(0, ours.length)
            .boxed()
            .max(Comparator.comparingDouble(distance::applyAsDouble))
            .orElseThrow();
    assertThat(premultiplied(ours, worst))
        .as(
            "channel %d at %d,%d",
            worst % 4, cell.x() + worst / 4 % cell.width(), cell.y() + worst / 4 / cell.width())
        .isCloseTo(premultiplied(theirs, worst), within(pair.tolerance));
  }

  private static Graph graph(Case pair) {
    return Graph.parse(samples.words(pair.ours).toList());
  }
}
