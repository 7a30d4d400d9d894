package dev.clove.imaging;

import static dev.clove.imaging.SampleChains.premultiplied;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.clove.Device;
import dev.clove.DeviceChoice;
import dev.clove.DeviceInfo;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every operation gives on a GPU what it gives on {@code cpu}. */
class GpuAgreementTest {
  /** The devices' powers and logarithms differ in their last bits. */
  private static final double TOLERANCE = 1e-5;

  @Test
  void everyChainAgrees(@TempDir Path folder) throws IOException {
    assumeTrue(
        Device.list().stream().anyMatch(device -> device.type() == DeviceInfo.Type.GPU),
        "there is no GPU");
    var samples = new SampleChains(folder);
    List<String> chains = new ArrayList<>(SampleChains.chains());
    chains.addAll(List.of("WIDE box-max", "WIDE box-min radius=32", "A box-blur radius=200"));
    try (Device cpu = Device.open(DeviceChoice.named("cpu").withVectorisation(false));
        Device gpu = Device.open("gpu")) {
      Renderer reference = Renderer.on(cpu);
      Renderer tested = Renderer.on(gpu).withTileSize(200, 23);
      Map<String, Double> differences =
          chains.parallelStream()
              .distinct()
              .collect(
                  Collectors.toMap(
                      chain -> chain,
                      chain -> {
                        Graph graph = Graph.parse(samples.words(chain).toList());
                        return difference(
                            reference.toFloatArray(graph), tested.toFloatArray(graph));
                      }));
      assertThat(differences.entrySet())
          .filteredOn(each -> !(each.getValue() <= TOLERANCE))
          .isEmpty();
    }
  }

  private static double difference(float[] first, float[] second) {
    return IntStream.range(0, first.length)
        .mapToDouble(i -> Math.abs(premultiplied(first, i) - premultiplied(second, i)))
        .max()
        .orElseThrow();
  }
}
