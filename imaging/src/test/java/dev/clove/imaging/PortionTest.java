package dev.clove.imaging;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clove.Device;
import dev.clove.formats.HostArray;
import dev.clove.formats.Pictures;
import dev.clove.imaging.divide.Portion;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PortionTest {
  @TempDir Path folder;

  @Test
  void bandsOfAPictureInAZipArchiveGiveTheFileOfOneRenderer() throws IOException {
    Path input = folder.resolve("in.jpg");
    Pictures.write(
        input, HostArray.of(new Random(1).doubles(30 * 20 * 3, 0.2, 0.7).toArray(), 30, 20, 3));
    Graph graph = Graph.load(input).then("stretch-contrast box-blur radius=2 stretch-contrast");
    try (Device device = Device.open("cpu");
        FileSystem archive =
            FileSystems.newFileSystem(folder.resolve("a.zip"), Map.of("create", "true"))) {
      Renderer renderer = Renderer.on(device);
      renderer.save(graph, folder.resolve("whole.npy"));
      Path moved = Files.move(input, archive.getPath("in.jpg"));
      Graph relocated = graph.withFiles(_ -> moved);
      assertThat(relocated.files()).containsExactly(moved);
      Portion.save(
          relocated,
          folder.resolve("bands.npy"),
          UnaryOperator.identity(),
          (pass, results) -> {
            for (int top = 0; top < pass.height(); top += 12) {
              results.accept(
                  pass.rows(top, Math.min(12, pass.height() - top)).computeOn(renderer, relocated));
            }
          });
    }
    assertThat(folder.resolve("bands.npy")).hasSameBinaryContentAs(folder.resolve("whole.npy"));
  }
}
