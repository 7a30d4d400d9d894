package dev.clove.cli.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clove.Device;
import dev.clove.bench.Stencils;
import dev.clove.cli.Outcome;
import dev.clove.cli.shell.Report;
import dev.clove.stencil.Schedule;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class BenchCommandTest {
  private static String stencils(boolean json, String... chosen) {
    var out = new ByteArrayOutputStream();
    var report = new Report(new PrintStream(out, true, UTF_8), System.err, json);
    var suite = new StencilsReport(new Stencils(8, Schedule.standard(), Duration.ZERO), true);
    try (Device device = Device.open("cpu")) {
      assertThat(suite.run(List.of(chosen), List.of(device), report)).isTrue();
    }
    report.finish();
    return out.toString(UTF_8);
  }

  @Test
  void stencilsStandBesideTheFasterCopy() {
    assertThat(stencils(false, "jacobi"))
        .contains("8^3 floats", "copy kernel", "device's copy")
        .containsPattern("copy.* 100%")
        .containsPattern("jacobi +[0-9.]+ +12 +[0-9.]+ +[0-9]+%");
    assertThat(stencils(true, "jacobi"))
        .contains(
            "\"stencil\":[", "\"share_of_copy\":1.0,", "\"points\":512,\"bytes_per_point\":12");
  }

  @Test
  void multigridIsCountedInUnknowns() {
    assertThat(stencils(true, "multigrid poisson"))
        .contains("\"stencil\":[]", "\"unknowns\":27,\"unknowns_per_s\":");
  }

  @Test
  @Tag("slow")
  void memoryIsMeasuredInStages() {
    var out = new ByteArrayOutputStream();
    var report = new Report(new PrintStream(out, true, UTF_8), System.err, false);
    var suite = new MemoryReport(5, 50, false);
    try (Device device = Device.open("cpu")) {
      assertThat(suite.run(suite.benchmarks(), List.of(device), report)).isTrue();
    }
    assertThat(out.toString(UTF_8)).hasLineCount(11).containsPattern("launches +50 +[0-9.]+ ");
  }

  @Test
  void aWrongCallIsRefusedBeforeAnythingRuns() {
    Outcome.of(Outcome.PROJECT, "bench stencils")
        .refused("'stencils'", "kernels, launch, compile, check, scaling, stencil");
    Outcome.of(Outcome.PROJECT, "bench stencil --only mandelbrot").refused("'mandelbrot'");
    Outcome.of(Outcome.PROJECT, "bench stencil --schedule fast").refused("fast");
  }
}
