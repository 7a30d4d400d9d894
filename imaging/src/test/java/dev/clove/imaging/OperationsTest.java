package dev.clove.imaging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.clove.Device;
import dev.clove.DeviceChoice;
import dev.clove.Source;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the operations must give, where GEGL is no guide. */
class OperationsTest {
  private static final int WIDTH = 45;
  private static final int HEIGHT = 23;

  private static Device device;
  private static Device vectorDevice;
  private static Renderer renderer;

  @BeforeAll
  static void start() {
    device = Device.open(DeviceChoice.named("cpu").withVectorisation(false).withThreads(1));
    vectorDevice = Device.open("cpu");
    renderer = Renderer.on(device);
  }

  @AfterAll
  static void stop() {
    device.close();
    vectorDevice.close();
  }

  @ParameterizedTest
  @CsvSource({"box-max, 0", "box-max, 1", "box-min, 2", "box-max, 4", "box-max, 32"})
  void extremesAreExactForZeroAndNegativeValues(String operation, int radius) {
    boolean greatest = operation.equals("box-max");
    float[] pixels = noise(-1, 0);
    for (int i = 0; i < pixels.length; i++) {
      pixels[i] = i % 97 == 0 ? 0 : i % 4 == 1 ? -pixels[i] : pixels[i];
    }
    float[] expected = new float[pixels.length];
    for (int i = 0; i < pixels.length; i++) {
      var window = square(pixels, i, radius).summaryStatistics();
      expected[i] = (float) (greatest ? window.getMax() : window.getMin());
    }
    Graph graph =
        Graph.of(WIDTH, HEIGHT, pixels).translate(-13, -5).then(operation + " radius=" + radius);
    assertThat(renderer.toFloatArray(graph)).isEqualTo(expected);
    assertThat(renderer.asForGpu().toFloatArray(graph)).isEqualTo(expected);
  }

  @Test
  void anExtremeSeesItsAbyss() {
    Graph graph =
        Graph.parse("rectangle width=3 height=3 color=white box-min radius=1 abyss-policy=none");
    float[] expected = new float[36];
    Arrays.fill(expected, 16, 20, 1);
    assertThat(renderer.toFloatArray(graph)).containsExactly(expected, within(1e-6f));
  }

  @Test
  @Tag("slow")
  void theLargestRadiusWorks() {
    float[] pixels = noise(0, 1);
    float[] result =
        renderer.toFloatArray(
            Graph.of(WIDTH, HEIGHT, pixels).then("box-max radius=1000"), new Region(0, 0, 1, 1));
    assertThat(result[0]).isEqualTo((float) square(pixels, 0, WIDTH).max().orElseThrow());
  }

  @Test
  void aHugeValueSpoilsNoMeanBeyondItsWindows() {
    float[] pixels = noise(-1, 1);
    IntStream.range(0, WIDTH * HEIGHT).forEach(i -> pixels[4 * i + 3] = 1);
    pixels[4 * (5 * WIDTH + 5)] = 1e30f;
    float[] result =
        renderer.toFloatArray(
            Graph.of(WIDTH, HEIGHT, pixels).then("box-blur"), new Region(0, 0, WIDTH, HEIGHT));
    for (int i = 0; i < pixels.length; i++) {
      double mean = square(pixels, i, 4).average().orElseThrow();
      assertThat((double) result[i]).isCloseTo(mean, within(1e-6 * Math.max(1, mean)));
    }
  }

  @Tag("slow")
  @ParameterizedTest
  @ValueSource(
      strings = {
        "box-blur radius=21",
        "median-blur radius=2",
        "median-blur radius=8",
        "edge-sobel",
        "gaussian-blur std-dev-x=17 std-dev-y=35",
        "pixelize size-x=7 size-y=30",
        "scale-ratio x=0.4 y=0.6 rotate degrees=33"
      })
  void tilesLanesAndPlansChangeNothingInLargerKernels(String chain) {
    tilesLanesAndPlansForGpusChangeNothing(chain);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"gaussian-blur std-dev-x=4 std-dev-y=2", "scale-ratio x=0.3 y=1.7 sampler=cubic"})
  void tilesLanesAndPlansForGpusChangeNothing(String chain) {
    Graph graph = Graph.of(WIDTH, HEIGHT, noise(0.25f, 1)).translate(-13, -5).then(chain);
    float[] whole = renderer.toFloatArray(graph);
    assertThat(Renderer.on(vectorDevice).withTileSize(19, 11).toFloatArray(graph))
        .containsExactly(whole, within(1e-6f));
    assertThat(renderer.asForGpu().withTileSize(40, 17).toFloatArray(graph))
        .containsExactly(whole, within(1e-6f));
  }

  /** Such a blur runs on a coarser grid. An edge is the hardest case for that. */
  @ParameterizedTest
  @CsvSource({"16, 0", "0, 33", "100, 0"})
  void aWideGaussianIsStillTheGaussian(double across, double down) {
    double sigma = across + down;
    int radius = (int) Math.ceil(6.5 * sigma) / 2;
    double[] below = new double[2 * radius + 1];
    Arrays.setAll(below, i -> Math.exp(-0.5 * Math.pow((i - radius) / sigma, 2)));
    Arrays.parallelPrefix(below, Double::sum);
    Graph graph =
        Graph.parse("checkerboard x=9001 y=9001 x-offset=3 y-offset=3 color1=white color2=black")
            .apply("gaussian-blur", Map.of("std-dev-x", across, "std-dev-y", down));
    Region line =
        across > 0
            ? new Region(3 - radius, 4000, below.length, 1)
            : new Region(4000, 3 - radius, 1, below.length);
    for (Renderer each : List.of(renderer, renderer.asForGpu())) {
      float[] pixels = each.toFloatArray(graph, line);
      for (int i = 0; i < below.length; i++) {
        assertThat((double) pixels[4 * i]).isCloseTo(below[i] / below[2 * radius], within(6e-5));
      }
    }
  }

  /** Stripes too fine for the result, of which one sample a pixel would keep the full contrast. */
  @ParameterizedTest
  @CsvSource({
    "1, x=0.6 y=0.6",
    "1, x=0.37 y=0.37",
    "1, x=0.3 y=0.3 sampler=cubic",
    "3, x=0.11 y=0.11",
    "1, x=0.04 y=0.04",
    "1, x=0.3 y=0.3 rotate degrees=25"
  })
  void shrinkingTurnsFineStripesGrey(int stripe, String shrink) {
    Graph graph =
        Graph.parse("checkerboard x=" + stripe + " y=100000 y-offset=-50000 scale-ratio " + shrink);
    float[] pixels = renderer.toFloatArray(graph, new Region(0, 0, 24, 2));
    assertThat(channel(pixels, 0)).allSatisfy(red -> assertThat(red).isCloseTo(0.5, within(0.05)));
  }

  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '"',
      value = {
        "Y float, 0.2225, 1",
        "YA float, 0.2225, 0.5",
        "R'G'B' float, 1, 1",
        "RaGaBaA float, 1, 0.5"
      })
  void aSourceKeepsWhatItsFormatHolds(String format, float red, float alpha) {
    Graph graph = Graph.source("color", Map.of("value", "rgba(1,0,0,0.5)", "format", format));
    float[] pixel = renderer.toFloatArray(graph, new Region(0, 0, 1, 1));
    assertThat(new float[] {pixel[0], pixel[3]})
        .containsExactly(new float[] {red, alpha}, within(1e-4f));
  }

  /** The sizes are those of GEGL's results. */
  @ParameterizedTest
  @CsvSource({
    "crop x=-10 y=-10 width=100 height=70, -10, -10, 100, 70",
    "crop x=60 y=40 width=30 height=30, 60, 40, 30, 30",
    "dropshadow crop, 0, 0, 70, 46",
    "over aux=[ color ] crop, 0, 0, 70, 46",
    "crop aux=[ rectangle ], 42, 42, 23, 42"
  })
  void aCropsBoundsAreItsRectangle(String chain, int x, int y, int width, int height) {
    assertThat(Graph.parse("rectangle x=0 y=0 width=70 height=46 " + chain).bounds())
        .isEqualTo(new Region(x, y, width, height));
  }

  @Test
  void aCompositeWithoutAnInputGivesItsAux() {
    Graph graph = Graph.parse("over aux=[ rectangle width=1 height=1 color=red ]");
    assertThat(renderer.toFloatArray(graph)).containsExactly(1, 0, 0, 1);
  }

  @Test
  void aThumbnailIsOpaqueToItsEdge() {
    float[] pixels =
        renderer.toFloatArray(
            Graph.parse("rectangle x=0 y=0 width=100 height=70 color=white scale-size x=13 y=49"));
    float[] white = new float[13 * 49 * 4];
    Arrays.fill(white, 1);
    assertThat(pixels).containsExactly(white, within(1e-5f));
  }

  @Test
  void samplesArePlacedExactlyFarFromTheOrigin() {
    Graph moved = Graph.parse("checkerboard x=1 y=1 translate x=0.25");
    assertThat(channel(renderer.toFloatArray(moved, new Region(20_000_000, 0, 2, 1)), 0))
        .containsExactly(0.25, 0.75);
  }

  @ParameterizedTest
  @CsvSource({
    "color scale-size, unbounded",
    "color format=CMYK, format of floats",
    "color stretch-contrast, unbounded",
    "rectangle scale-ratio x=2, empty",
    "rectangle scale-ratio x=1e-9 y=1, times smaller",
    "rectangle box-max radius=-1, from 0 to 1000",
    "rectangle rotate sampler=lohalo, nearest"
  })
  void refuses(String chain, String reason) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> renderer.toFloatArray(Graph.parse(chain)))
        .withMessageContaining(reason);
  }

  private static float[] noise(float low, float high) {
    var random = new Random(1);
    float[] pixels = new float[4 * WIDTH * HEIGHT];
    for (int i = 0; i < pixels.length; i++) {
      pixels[i] = random.nextFloat(low, high);
    }
    return pixels;
  }

  private static DoubleStream channel(float[] pixels, int channel) {
    return IntStream.range(0, pixels.length / 4).mapToDouble(i -> pixels[4 * i + channel]);
  }

  /** The same channel of the pixels around a sample, with the edges continued. */
  private static DoubleStream square(float[] pixels, int index, int radius) {
    int side = 2 * radius + 1;
    return IntStream.range(0, side * side)
        .mapToDouble(
            i -> {
              int x = Math.clamp(index / 4 % WIDTH + i % side - radius, 0, WIDTH - 1);
              int y = Math.clamp(index / 4 / WIDTH + i / side - radius, 0, HEIGHT - 1);
              return pixels[4 * (y * WIDTH + x) + index % 4];
            });
  }

  @ParameterizedTest
  @CsvSource({
    "width=20 height=20, 20, 10",
    "height=5, 10, 5",
    "width=8, 8, 4",
    "width=99 height=99, 40, 20"
  })
  void fitShrinksToTheOriginAndStaysOpaque(String size, int width, int height) {
    Graph graph = Graph.parse("rectangle x=3 y=4 width=40 height=20 color=white fit " + size);
    assertThat(graph.bounds()).isEqualTo(new Region(0, 0, width, height));
    float[] white = new float[4 * width * height];
    Arrays.fill(white, 1);
    assertThat(renderer.toFloatArray(graph)).containsExactly(white, within(1e-5f));
  }

  @ParameterizedTest
  @CsvSource({
    "margin=2, 30, 14, 8, 4",
    "margin=2 anchor=top-left, 2, 2, 8, 4",
    "margin=0 anchor=top, 16, 0, 8, 4",
    "anchor=center, 16, 8, 8, 4",
    "margin=1 anchor=left size=0.1, 1, 9, 4, 2",
    "margin=500, 16, 8, 8, 4"
  })
  void aWatermarkLiesAtItsAnchorWithinThePicture(
      String place, int x, int y, int width, int height) {
    Graph picture = Graph.parse("rectangle x=-5 y=7 width=40 height=20 color=blue");
    Graph marked =
        picture.then("watermark " + place + " aux=[ rectangle width=8 height=4 color=red ]");
    Graph mark = Graph.parse("color value=red").crop(x - 5, y + 7, width, height);
    assertThat(marked.bounds()).isEqualTo(picture.bounds());
    assertThat(renderer.toFloatArray(marked))
        .containsExactly(renderer.toFloatArray(picture.over(mark)), within(1e-5f));
  }

  @Test
  void aWatermarkNeedsAMarkThatHasASize() {
    for (String aux : List.of("", "aux=[ color ]")) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> Graph.parse("rectangle watermark " + aux).bounds())
          .withMessageContaining("watermark needs");
    }
  }

  @Test
  void aGraphsMethodsAreItsOperations() {
    Graph input = Graph.of(WIDTH, HEIGHT, noise(0, 1));
    Graph mark = Graph.parse("rectangle width=3 height=2");
    Map.of(
            "scale-ratio x=0.5 y=0.5", input.scale(0.5),
            "gaussian-blur std-dev-x=2 std-dev-y=2", input.gaussianBlur(2),
            "fit width=30 height=9", input.fit(30, 9),
            "watermark aux=[ rectangle width=3 height=2 ]", input.watermark(mark))
        .forEach(
            (chain, graph) ->
                assertThat(renderer.toFloatArray(graph))
                    .as(chain)
                    .isEqualTo(renderer.toFloatArray(input.then(chain))));
  }

  @Test
  void aPremultipliedFilterTakesNoColourFromTransparentPixels() {
    Source mean =
        Source.of("float4 f(PASS, int x, int y) { return (READ(x, y) + READ(x + 1, y)) / 2; }");
    Graph input = Graph.of(2, 1, new float[] {1, 0, 0, 1, 0, 1, 0, 0});
    Graph graph = input.apply(Filter.of(mean, "f", 1).premultiplied());
    assertThat(renderer.toFloatArray(graph, new Region(0, 0, 1, 1)))
        .containsExactly(new float[] {1, 0, 0, 0.5f}, within(1e-4f));
  }
}
