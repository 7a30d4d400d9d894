package dev.clove.cli.bench;

import static dev.clove.cli.bench.SuiteReport.fixed;

import dev.clove.Device;
import dev.clove.bench.LaunchCost;
import dev.clove.cli.shell.Json;
import dev.clove.cli.shell.Report;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** {@code clove bench launch}: what it costs to launch a kernel that does next to nothing. */
record LaunchReport(Duration patience) implements SuiteReport {
  private static final String COLUMNS = "%-20s %12s %12s  %s";
  private static final String BENCHMARK = "tiny kernel";

  @Override
  public String name() {
    return "launch";
  }

  @Override
  public List<String> benchmarks() {
    return List.of(BENCHMARK);
  }

  @Override
  public boolean run(List<String> chosen, List<Device> devices, Report report) {
    report.line(COLUMNS.formatted("launch", "awaited us", "queued us", "device"));
    List<Json.Fields> results = new ArrayList<>();
    report.field(name(), results);
    boolean correct = true;
    for (Device device : devices) {
      LaunchCost cost = LaunchCost.of(device, patience);
      correct &= cost.correct();
      report.line(
          COLUMNS.formatted(
              results.isEmpty() ? BENCHMARK : "",
              fixed(2, micros(cost.awaited())),
              fixed(2, micros(cost.queued())),
              SuiteReport.label(device.info()) + (cost.correct() ? "" : ": THE RESULT IS WRONG")));
      results.add(
          new Json.Fields()
              .with("device", device.info().id())
              .with("awaited_us", micros(cost.awaited()))
              .with("queued_us", micros(cost.queued()))
              .with("correct", cost.correct()));
    }
    return correct;
  }

  private static double micros(Duration duration) {
    return duration.toNanos() / 1e3;
  }
}
