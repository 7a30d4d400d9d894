package dev.clove.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clove.Device;
import dev.clove.DeviceChoice;
import dev.clove.Range;
import dev.clove.Scalar;
import dev.clove.Source;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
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
  void everyWorkloadBuilds() {
    try (Device device = Device.open("cpu")) {
      for (Workload workload : Kernels.all()) {
        var program = device.compile(workload.source, workload.options);
        assertThat(program.kernel(workload.kernel).parameters())
            .as(workload.name())
            .hasSameSizeAs(workload.arguments);
      }
    }
  }

  @Test
  void generatedKernelsHaveTheirLengthAndAreValid() {
    assertThat(Kernels.ofGrowingLength())
        .extracting(workload -> workload.source.text().lines().count())
        .containsExactly(500L, 1000L, 2000L, 5000L);
    try (Device device = Device.open("cpu")) {
      assertThat(device.compile(Kinetics.workload(500).source).kernelNames())
          .containsExactly("kinetics");
    }
  }

  @Test
  void everyLaunchStartsFromTheSameState() {
    Source source =
        Source.of(
            """
            kernel void k(global int *count) {
              atomic_inc(count);
            }
            """);
    List<Object> arguments = List.of(new Workload.Output(Scalar.INT, 1, 0));
    assertThat(onBothPaths(new Workload("twice", source, List.of(), "k", Range.of(8), arguments)))
        .hasSize(2)
        .allMatch(Measurement::agrees)
        .allMatch(measured -> measured.settled().compareTo(measured.cold()) >= 0);
  }

  @Test
  void noTwoBuildsLookAlikeToACache() {
    Source source = Source.of("kernel void k(global long *out) { *out = CLOVE_UNCACHED; }");
    List<Object> arguments = List.of(new Workload.Output(Scalar.LONG, 1, 0));
    assertThat(onBothPaths(new Workload("build", source, List.of(), "k", Range.of(1), arguments)))
        .extracting(Measurement::agrees)
        .containsExactly(true, false);
  }

  @Test
  @Tag("slow")
  void everyWorkloadRunsAndBothPathsAgree() {
    for (Workload workload : Kernels.shrunk(16)) {
      assertThat(onBothPaths(workload))
          .as(workload.name())
          .hasSize(2)
          .allMatch(Measurement::agrees);
    }
  }

  @Test
  @Tag("slow")
  void checkFindsNothingInAnyWorkloadAndAgrees() {
    try (Device cpu = Device.open("cpu");
        Device check = Device.open("check")) {
      for (Workload workload :
          Stream.concat(Kernels.shrunk(16).stream(), Stream.of(Kinetics.workload(500))).toList()) {
        assertThat(Race.agreeOnce(workload, List.of(cpu, check))).as(workload.name()).isTrue();
      }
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
