package dev.clove.imaging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.clove.Device;
import dev.clove.DeviceChoice;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.Tag;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.lifecycle.AfterContainer;
import net.jqwik.api.lifecycle.BeforeContainer;

/** However a graph is cut up and planned, its pixels are the same. */
class TilingTest {
  private static final List<String> CHAINS =
      List.of(
          "gaussian-blur std-dev-x=1.5 std-dev-y=0.8 abyss-policy=none",
          "box-max radius=3 translate x=-7 y=2 box-blur radius=9",
          "id=a unsharp-mask std-dev=1 over aux=[ ref=a opacity value=0.5 translate x=30 y=-9 ]",
          "rotate degrees=25 sampler=cubic stretch-contrast",
          "scale-ratio x=0.4 y=1.3 over aux=[ checkerboard x=3 color1=none crop x=-4 width=9 height=9 ]",
          "pixelize size-x=5 size-y=3 median-blur radius=1 edge-sobel");

  private static final Map<String, float[]> WHOLE = new HashMap<>();
  private static Device device;
  private static Renderer renderer;

  @BeforeContainer
  static void open() {
    device = Device.open(DeviceChoice.named("cpu").withVectorisation(false));
    renderer = Renderer.on(device);
  }

  @AfterContainer
  static void close() {
    device.close();
  }

  @Property(tries = 6, seed = "1", shrinking = ShrinkingMode.OFF)
  void theResultDoesNotDependOnTheTileSize(
      @ForAll @IntRange(max = 1) int chain,
      @ForAll @IntRange(min = 12, max = 30) int width,
      @ForAll @IntRange(min = 8, max = 20) int height) {
    theResultIsTheSameInTheSmallestTilesAndInPlansForGpus(chain, width, height, false);
  }

  @Tag("slow")
  @Property(tries = 36, seed = "2", shrinking = ShrinkingMode.OFF)
  void theResultIsTheSameInTheSmallestTilesAndInPlansForGpus(
      @ForAll @IntRange(max = 5) int chain,
      @ForAll @IntRange(min = 2, max = 40) int width,
      @ForAll @IntRange(min = 2, max = 30) int height,
      @ForAll boolean asForGpu) {
    var random = new Random(7);
    float[] noise = new float[33 * 21 * 4];
    for (int i = 0; i < noise.length; i++) {
      noise[i] = i % 4 == 3 ? random.nextFloat(0.5f, 1) : random.nextFloat();
    }
    Graph graph = Graph.of(33, 21, noise).then(CHAINS.get(chain));
    Renderer planned = asForGpu ? renderer.asForGpu() : renderer;
    float[] whole =
        WHOLE.computeIfAbsent(
            chain + " " + asForGpu, _ -> planned.withTileSize(999, 999).toFloatArray(graph));
    assertThat(planned.withTileSize(width, height).toFloatArray(graph))
        .containsExactly(whole, within(1e-6f));
  }
}
