package dev.clove.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clove.Device;
import dev.clove.DeviceChoice;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class ImagesTest {
  @Test
  @Tag("slow")
  void everyLibraryThatIsInstalledComputesTheSamePicture() throws IOException {
    try (Device device = Device.open(DeviceChoice.named("cpu").withVectorisation(false));
        var suite = new Images(device, 192, Duration.ZERO, List.of())) {
      for (String name : Images.names()) {
        assertThat(suite.measure(name))
            .as(name)
            .hasSize(1 + suite.peers().size())
            .allMatch(ImageTime::correct);
      }
    }
    Path status = Path.of("/proc/self/status");
    if (Files.exists(status)) {
      String caught = Files.readString(status).replaceFirst("(?s).*SigCgt:\\s*(\\w+).*", "$1");
      assertThat(new BigInteger(caught, 16).testBit(3)).as("SIGILL is still handled").isTrue();
    }
  }
}
