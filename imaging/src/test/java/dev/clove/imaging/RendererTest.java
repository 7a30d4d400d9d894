package dev.clove.imaging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.clove.BuildException;
import dev.clove.CloveException;
import dev.clove.Device;
import dev.clove.Source;
import dev.clove.formats.HostArray;
import dev.clove.formats.Npy;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RendererTest {
  private static final Source PEEK =
      Source.of(
          "peek.cl",
          "float4 peek(PASS, int x, int y, int dx, int dy) { return READ(x + dx, y + dy); }");

  private static Device device;
  private static Renderer renderer;

  @TempDir Path folder;

  @BeforeAll
  static void open() {
    device = Device.open("cpu");
    renderer = Renderer.on(device);
  }

  @AfterAll
  static void close() {
    device.close();
  }

  /** Each pixel holds its own position. */
  private static float[] positions(int width, int height) {
    float[] pixels = new float[width * height * 4];
    for (int i = 0; i < width * height; i++) {
      int row = i / width;
      System.arraycopy(new float[] {i % width, row, 7, 1}, 0, pixels, 4 * i, 4);
    }
    return pixels;
  }

  @Test
  void aFilterSeesEachAbyss() {
    Graph input = Graph.of(9, 6, positions(9, 6));
    for (Abyss abyss : Abyss.values()) {
      float[] expected = new float[9 * 6 * 4];
      for (int i = 0; i < 9 * 6; i++) {
        int x = i % 9 - 2;
        int y = i / 9 + 1;
        float[] pixel =
            switch (x >= 0 && y < 6 ? Abyss.CLAMP : abyss) {
              case NONE -> new float[4];
              case BLACK -> new float[] {0, 0, 0, 1};
              case WHITE -> new float[] {1, 1, 1, 1};
              case CLAMP -> new float[] {Math.max(x, 0), Math.min(y, 5), 7, 1};
              case LOOP -> new float[] {Math.floorMod(x, 9), y % 6, 7, 1};
            };
        System.arraycopy(pixel, 0, expected, 4 * i, 4);
      }
      Graph graph = input.apply(Filter.of(PEEK, "peek", 2).withAbyss(abyss), -2, 1);
      for (Renderer each :
          List.of(renderer, renderer.withTileSize(2, 1), renderer.asForGpu().withTileSize(4, 3))) {
        assertThat(each.toFloatArray(graph)).as(abyss.name()).containsExactly(expected);
      }
    }
  }

  @Test
  void aWholeKernelGetsEachTileWithItsMargin() {
    Source kernel =
        Source.of(
            """
            kernel void peek(global const float4 *in, global float4 *out, int right, int down) {
              int x = get_global_id(0), y = get_global_id(1), width = get_global_size(0);
              out[y * width + x] = in[(y + 2 + down) * (width + 4) + x + 2 + right];
            }""");
    Graph input = Graph.parse("checkerboard x=3 y=2 color1=red crop x=-4 width=21 height=9");
    for (Abyss abyss : List.of(Abyss.CLAMP, Abyss.LOOP)) {
      Graph whole = input.apply(Filter.ofKernel(kernel, "peek", 2).withAbyss(abyss), -2, 1);
      Graph function = input.apply(Filter.of(PEEK, "peek", 2).withAbyss(abyss), -2, 1);
      for (Renderer each : List.of(renderer, renderer.asForGpu().withTileSize(5, 4))) {
        assertThat(each.toFloatArray(whole.over(whole.translate(7, 30))))
            .isEqualTo(renderer.toFloatArray(function.over(function.translate(7, 30))));
      }
      try (Rendering rendering = renderer.withTileSize(8, 8).prepare(whole)) {
        assertThat(rendering.run().toFloatArray()).isEqualTo(renderer.toFloatArray(function));
      }
    }
  }

  @Test
  void aFiltersErrorNamesItsFileAndLine() {
    Filter broken =
        Filter.of(Source.of("mine.cl", "\nfloat4 f(PASS, int x, int y) { return z; }"), "f", 0);
    assertThatThrownBy(() -> renderer.toFloatArray(Graph.of(1, 1, new float[4]).apply(broken)))
        .isInstanceOf(BuildException.class)
        .hasMessageContaining("mine.cl:2");
  }

  @Test
  void aFilterMayUseTheNamesOfTheCodeThatItIsFusedWith() {
    Source source =
        Source.of(
            """
            #define value 2
            float luminance(float4 pixel) { return pixel.y; }
            float4 opacity(PASS, int x, int y) { return value * luminance(READ(x, y)); }""");
    Graph input = Graph.of(1, 1, new float[] {1, 0.25f, 0, 1});
    Graph graph = input.apply(Filter.of(source, "opacity", 0)).opacity(0.5).then("gray");
    assertThat(renderer.toFloatArray(graph))
        .containsExactly(new float[] {0.5f, 0.5f, 0.5f, 0.25f}, within(1e-6f));
  }

  @Test
  void anUnboundedSourceHasPixelsAnywhere() {
    Graph board = Graph.parse("checkerboard x=2 y=3 x-offset=1 color1=red color2=blue");
    assertThat(board.bounds().isUnbounded()).isTrue();
    assertThat(renderer.toFloatArray(board, new Region(-2, -6_000_001, 3, 1)))
        .containsExactly(0, 0, 1, 1, 1, 0, 0, 1, 1, 0, 0, 1);
    assertThatThrownBy(() -> renderer.toFloatArray(board)).hasMessageContaining("unbounded");
  }

  @Test
  void compositingIsInLinearLightAndPremultiplied() {
    var black = new BufferedImage(2, 1, BufferedImage.TYPE_INT_ARGB);
    black.setRGB(0, 0, 0xff000000);
    black.setRGB(1, 0, 0x0000ff00);
    Graph veil = Graph.parse("color value=rgba(1,1,1,0.5)").crop(0, 0, 2, 1);
    assertThat(renderer.toImage(Graph.of(black).over(veil)).getRGB(0, 0, 2, 1, null, 0, 2))
        .containsExactly(0xffbcbcbc, 0x80ffffff);
  }

  @Test
  void everyLevelSurvivesTheWayThroughLinearLight() {
    var image = new BufferedImage(256, 1, BufferedImage.TYPE_INT_ARGB);
    int[] pixels =
        IntStream.range(0, 256)
            .map(level -> (level << 24) | (level << 16) | (255 - level))
            .toArray();
    image.setRGB(0, 0, 256, 1, pixels, 0, 256);
    Graph graph = Graph.of(image).over(Graph.parse("color value=none").crop(0, 0, 1, 1));
    int[] result = renderer.toImage(graph.crop(1, 0, 255, 1)).getRGB(0, 0, 255, 1, null, 0, 255);
    assertThat(result).containsExactly(Arrays.copyOfRange(pixels, 1, 256));
  }

  @Test
  void aSmallBudgetStreamsOrSpoolsAFileToTheSameResult() throws IOException {
    Path file = folder.resolve("in.npy");
    Npy.write(file, HostArray.of(positions(50, 200), 200, 50, 4));
    for (String chain :
        List.of(
            "translate x=3 y=-5", "id=a over aux=[ ref=a opacity value=0.5 translate y=150 ]")) {
      List<Double> fractions = new ArrayList<>();
      renderer
          .withMemoryBudget(1 << 16)
          .withProgress(fractions::add)
          .save(Graph.load(file).then(chain), folder.resolve("out.npy"));
      assertThat(Npy.read(folder.resolve("out.npy")).toFloatArray())
          .isEqualTo(renderer.toFloatArray(Graph.of(50, 200, positions(50, 200)).then(chain)));
      assertThat(fractions).hasSizeGreaterThan(10).isSorted().endsWith(1.0);
    }
  }

  @Test
  void aPreparedGraphGivesTheSamePixelsOnTheDevice() {
    Graph graph =
        Graph.of(9, 6, positions(9, 6))
            .apply(Filter.of(PEEK, "peek", 1), 1, 0)
            .then("stretch-contrast");
    try (Rendering rendering = renderer.withTileSize(4, 4).prepare(graph)) {
      rendering.run().fill(0f);
      assertThat(rendering.run().toFloatArray()).isEqualTo(renderer.toFloatArray(graph));
    }
  }

  @Test
  void aGraphIsASerializableValue() throws Exception {
    float[] pixels = positions(9, 6);
    Graph input = Graph.of(9, 6, pixels);
    Graph graph = input.apply(Filter.of(PEEK, "peek", 1), 1, 0).over(input.opacity(0.5));
    float[] expected = renderer.toFloatArray(graph);
    Arrays.fill(pixels, 0);
    var bytes = new ByteArrayOutputStream();
    try (var out = new ObjectOutputStream(bytes)) {
      out.writeObject(graph);
    }
    try (var in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
      assertThat(renderer.toFloatArray((Graph) in.readObject())).isEqualTo(expected);
    }
  }

  @Test
  void aLongChainAndADeeplySharedOneStayCheap() {
    Graph moved = Graph.of(1, 1, new float[] {1, 2, 3, 1});
    Graph doubled = moved;
    for (int i = 0; i < 300; i++) {
      moved = moved.opacity(1);
      doubled = i < 40 ? doubled.over(doubled) : doubled;
    }
    assertThat(renderer.toFloatArray(moved)).containsExactly(1, 2, 3, 1);
    assertThat(renderer.toFloatArray(doubled)).containsExactly(1, 2, 3, 1);
  }

  @Test
  void aJobIsNotToldOfAFailureElsewhereOnItsDevice() {
    Graph input = Graph.of(9, 6, positions(9, 6));
    Filter wild =
        Filter.ofKernel(
            Source.of(
                "kernel void f(global const float4 *in, global float4 *out) { out[1 << 20] = *in; }"),
            "f",
            0);
    // A failure that is not yet reported, in a job that is stopped between two passes.
    Graph failing = input.apply(wild).then("stretch-contrast");
    List<float[]> meanwhile = new ArrayList<>();
    Renderer watched = renderer.withProgress(_ -> meanwhile.add(renderer.toFloatArray(input)));
    assertThatThrownBy(() -> watched.toFloatArray(failing)).isInstanceOf(CloveException.class);
    assertThat(meanwhile).containsExactly(positions(9, 6));
  }

  @Test
  void aFileIsLoadedFromItsOwnFileSystem() throws IOException {
    Npy.write(folder.resolve("in.npy"), HostArray.of(positions(9, 6), 6, 9, 4));
    try (var archive =
        FileSystems.newFileSystem(folder.resolve("a.zip"), Map.of("create", "true"))) {
      Path file = Files.move(folder.resolve("in.npy"), archive.getPath("in.npy"));
      assertThat(renderer.toFloatArray(Graph.load(file))).isEqualTo(positions(9, 6));
    }
  }
}
