package dev.clove.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clove.Device;
import dev.clove.DeviceChoice;
import dev.clove.Range;
import dev.clove.Scalar;
import dev.clove.Source;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class RaceTest {
  private static List<Measurement> onBothPaths(Workload workload) {
    DeviceChoice cpu = DeviceChoice.named("cpu");
    try (Device vector = Device.open(cpu);
        Device scalar = Device.open(cpu.withVectorisation(false))) {
      return Race.run(workload, List.of(vector, scalar), Duration.ZERO);
    }
  }

  @Test
  void everyWorkloadRunsAndBothPathsAgree() {
    for (Workload workload : Kernels.shrunk(16)) {
      assertThat(onBothPaths(workload))
          .as(workload.name())
          .hasSize(2)
          .allMatch(Measurement::agrees);
    }
  }

  @Test
  void aResultThatIsNotANumberDoesNotAgree() {
    Source source = Source.of("kernel void k(global float *out) { out[get_global_id(0)] = NAN; }");
    List<Object> arguments = List.of(new Workload.Output(Scalar.FLOAT, 8, 1e-5));
    assertThat(onBothPaths(new Workload("nan", source, List.of(), "k", Range.of(8), arguments)))
        .noneMatch(Measurement::agrees);
  }
}
