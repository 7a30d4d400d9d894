package dev.clove.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clove.Device;
import dev.clove.stencil.Schedule;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class StencilsTest {
  private final Stencils suite = new Stencils(16, Schedule.standard(), Duration.ZERO);
  @AutoClose private final Device device = Device.open("cpu");

  @Test
  void everyStencilCopyAndPeerIsCorrect() {
    assertThat(Stencils.names()).hasSize(5).allMatch(name -> suite.measure(name, device).correct());
    assertThat(suite.copies(device)).hasSize(2).allMatch(Throughput::correct);
    assertThat(suite.peer(device).correct()).isTrue();
  }

  @Test
  void everySolveReachesTheErrorOfItsGrid() {
    assertThat(Stencils.solverNames())
        .hasSize(2)
        .allMatch(name -> suite.solve(name, device).correct());
  }

  @Test
  void aStencilThatSkipsAFaceIsWrong() {
    StencilCase right = StencilCase.ALL.getFirst();
    var wrong =
        new StencilCase(
            "short",
            1,
            8,
            right.grids(),
            right.text().replace("k=1:-1", "k=1:-2"),
            right.expected());
    assertThat(new StencilTrial(wrong, suite).run(device).correct()).isFalse();
  }

  @Test
  void bandwidthIsTheCountedBytesOverTheTime() {
    assertThat(new Throughput("", Duration.ofMillis(2), 1000, 8, true).bytesPerSecond())
        .isEqualTo(4e6);
  }
}
