package dev.clove.cli.bench;

import static dev.clove.bench.TinyWorkloads.storing;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clove.Device;
import dev.clove.DeviceChoice;
import dev.clove.cli.shell.Report;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class KernelsReportTest {
  private static String output(SuiteReport suite, boolean json, boolean right) {
    var out = new ByteArrayOutputStream();
    var report = new Report(new PrintStream(out, true, UTF_8), System.err, json);
    try (Device device = Device.open(DeviceChoice.named("cpu").withThreads(2))) {
      assertThat(suite.run(suite.benchmarks(), List.of(device, device), report)).isEqualTo(right);
    }
    report.finish();
    return out.toString(UTF_8);
  }

  @Test
  void ratiosAreToTheFirstDeviceAndEndInTheirMean() {
    var suite = new KernelsReport("kernels", storing("1"), Duration.ZERO);
    assertThat(output(suite, false, true))
        .containsPattern("store +[0-9.]+ +1.00 +[0-9]+ +1.00 ")
        .containsPattern("geometric mean +[0-9.]+ +1.00 ")
        .containsPattern("lowest ratio [0-9.]+, on store");
    assertThat(output(suite, true, true))
        .contains("\"kernels_means\":[{\"device\":\"cpu\",\"warm_ratio\":1.0,\"cold_ratio\":1.0}");
  }

  @Test
  void aWrongResultFailsTheSuite() {
    assertThat(output(new KernelsReport("kernels", storing("NAN"), Duration.ZERO), false, false))
        .contains("THE RESULT DIFFERS");
  }

  @Test
  void everyTinyLaunchIsCounted() {
    assertThat(output(new LaunchReport(Duration.ZERO), true, true))
        .contains("\"awaited_us\":", "\"queued_us\":", "\"correct\":true");
  }

  @Test
  void scalingDoublesTheThreadsAndEndsWithAll() {
    assertThat(ScalingReport.threadCounts(1)).containsExactly(1);
    assertThat(ScalingReport.threadCounts(12)).containsExactly(1, 2, 4, 8, 12);
    assertThat(output(new ScalingReport(storing("1"), Duration.ZERO), true, true))
        .contains("\"threads\":1,", "\"speed_up\":1.0,", "\"threads\":2,");
  }
}
