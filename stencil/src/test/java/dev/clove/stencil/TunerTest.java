package dev.clove.stencil;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clove.Device;
import dev.clove.DeviceChoice;
import dev.clove.Scalar;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TunerTest {
  @TempDir Path cache;

  private List<Path> entries() throws IOException {
    try (Stream<Path> files = Files.list(cache)) {
      return files.toList();
    }
  }

  @Test
  void remembersOnlyForTheSameKernelAndDevice() throws IOException {
    Stencil stencil = Stencil.parse("u = u + 1");
    try (Device device = Device.open(DeviceChoice.named("cpu").withThreads(1));
        Device other = Device.open(DeviceChoice.named("cpu").withThreads(2))) {
      Grid u = Grid.zeros(device, Scalar.FLOAT, 40_000);
      stencil.compile(Map.of("u", u), Schedule.tuned(cache)).step();
      assertThat(u.read().toFloatArray()).as("tuning leaves the grids alone").containsOnly(1);
      Path entry = entries().getFirst();
      String chosen = Files.readString(entry);

      var longAgo = java.nio.file.attribute.FileTime.fromMillis(0);
      Files.setLastModifiedTime(entry, longAgo);
      assertThat(stencil.compile(Map.of("u", u), Schedule.tuned(cache)).source())
          .contains("Schedule " + chosen);
      assertThat(Files.getLastModifiedTime(entry)).isEqualTo(longAgo);

      Files.writeString(entry, "damaged");
      stencil.compile(Map.of("u", u), Schedule.tuned(cache));
      assertThat(entry).content().isNotEqualTo("damaged");

      Stencil.parse("u = u + 2").compile(Map.of("u", u), Schedule.tuned(cache));
      stencil.compile(Map.of("u", Grid.zeros(other, Scalar.FLOAT, 40_000)), Schedule.tuned(cache));
      assertThat(entries()).hasSize(3);
    }
  }
}
