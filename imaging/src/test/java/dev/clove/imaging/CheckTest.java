package dev.clove.imaging;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clove.Device;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The {@code check} device finds nothing in any operation. A finding would be thrown. */
@Tag("slow")
class CheckTest {
  static List<String> chains() throws IOException {
    return SampleChains.chains();
  }

  @ParameterizedTest
  @MethodSource("chains")
  void rendersInTilesWithoutAFinding(String chain, @TempDir Path folder) throws IOException {
    Graph graph = Graph.parse(new SampleChains(folder).words(chain).toList());
    try (Device device = Device.open("check")) {
      // Wide blurs would compute their margins again for each small tile.
      int side = chain.startsWith("ROOMY") ? 512 : 24;
      assertThat(Renderer.on(device).withTileSize(side, side).toFloatArray(graph)).isNotEmpty();
    }
  }
}
