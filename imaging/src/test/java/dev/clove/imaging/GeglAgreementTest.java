package dev.clove.imaging;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.clove.Device;
import dev.clove.DeviceChoice;
import dev.clove.imaging.operations.Registry;
import java.awt.Transparency;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.Raster;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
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
  private static Device device;
  private static Renderer renderer;

  @BeforeAll
  static void start() throws IOException {
    device = Device.open(DeviceChoice.named("cpu").withVectorisation(false).withThreads(1));
    renderer = Renderer.on(device);
    noise("A", 37, 29, 8);
    noise("B", 23, 34, 8);
    noise("DEEP", 21, 17, 16);
    noise("OPAQUE", 31, 19, 8);
  }

  @AfterAll
  static void stop() {
    device.close();
  }

  static List<String> chains() throws IOException {
    try (InputStream in = GeglAgreementTest.class.getResourceAsStream("gegl-chains.txt")) {
      return new String(in.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.isBlank() && !line.startsWith("#"))
          .toList();
    }
  }

  @Test
  void everyOperationThatGeglHasIsCompared() throws IOException {
    List<String> used = chains().stream().flatMap(GeglAgreementTest::words).toList();
    assertThat(Registry.names())
        .filteredOn(name -> !used.contains(name))
        .containsExactly("box-max", "box-min");
  }

  /** Our chain, GEGL's, and how far apart their results may be. */
  private record Case(String ours, String theirs, double tolerance) {}

  private static List<Case> cases() throws IOException {
    List<Case> cases = new ArrayList<>();
    chains().forEach(chain -> cases.add(new Case(chain, chain, TOLERANCE)));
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
    Raster theirs = Gegl.run(words(sheet.toString()).toList(), folder);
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
    float[] ours = renderer.toFloats(graph(pair), cell);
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
    return Graph.parse(words(pair.ours).toList());
  }

  private static double premultiplied(float[] rgba, int index) {
    return index % 4 == 3 ? rgba[index] : rgba[index] * rgba[index | 3];
  }

  private static Stream<String> words(String chain) {
    return Stream.of(chain.split(" ", -1))
        .flatMap(
            word ->
                switch (word) {
                  case "A", "B", "DEEP", "OPAQUE" ->
                      Stream.of("load", "path=" + folder.resolve(word + ".png"));
                  case "WIDE" -> words("A levels out-low=-0.5 out-high=1.5");
                  case "ROOMY" ->
                      words("A over aux=[ rectangle x=75 y=65 width=1 height=1 color=none ]");
                  default -> Stream.of(word);
                });
  }

  private static void noise(String name, int width, int height, int bits) throws IOException {
    var model =
        new ComponentColorModel(
            ColorSpace.getInstance(ColorSpace.CS_sRGB),
            true,
            false,
            Transparency.TRANSLUCENT,
            bits == 8 ? DataBuffer.TYPE_BYTE : DataBuffer.TYPE_USHORT);
    var random = new Random(width);
    int top = (1 << bits) - 1;
    int[] samples = random.ints(4L * width * height, 0, top + 1).toArray();
    for (int i = 3; i < samples.length; i += 4) {
      // A quarter of the pixels are transparent, and a quarter opaque.
      samples[i] = name.equals("OPAQUE") ? top : Math.clamp(2L * samples[i] - top / 2, 0, top);
    }
    var raster = model.createCompatibleWritableRaster(width, height);
    raster.setPixels(0, 0, width, height, samples);
    ImageIO.write(
        new BufferedImage(model, raster, false, null),
        "png",
        folder.resolve(name + ".png").toFile());
  }
}
