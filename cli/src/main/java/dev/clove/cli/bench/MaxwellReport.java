package dev.clove.cli.bench;

import static dev.clove.cli.bench.SuiteReport.millis;

import dev.clove.Device;
import dev.clove.DeviceInfo;
import dev.clove.bench.Maxwell;
import dev.clove.bench.Throughput;
import dev.clove.cli.shell.Json;
import dev.clove.cli.shell.Report;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** {@code clove bench fdfd}: a row for each device, against its own copy bandwidth. */
public record MaxwellReport(Function<DeviceInfo, Maxwell> suites) implements SuiteReport {
  MaxwellReport() {
    this(device -> new Maxwell(Maxwell.standardSide(device), PATIENCE));
  }

  @Override
  public String name() {
    return "fdfd";
  }

  @Override
  public List<String> benchmarks() {
    return List.of("cocg");
  }

  @Override
  public boolean run(List<String> chosen, List<Device> devices, Report report) {
    List<Json.Fields> results = new ArrayList<>();
    report.field(name(), results);
    report.line("COCG on the Yee grid, counting " + Maxwell.bytesPerCell() + " bytes a cell");
    report.line(
        String.format(
            "%6s %9s %10s %8s %10s %8s %11s  %s",
            "cells", "ms", "Mcells/s", "GB/s", "copy GB/s", "of copy", "bytes/cell", "device"));
    boolean right = true;
    for (Device device : devices) {
      if (device.info().supportsDoubles()) {
        right &= row(device, results, report);
      } else {
        report.note("fdfd is left out: " + device.info().id() + " has no doubles");
      }
    }
    return right;
  }

  private boolean row(Device device, List<Json.Fields> results, Report report) {
    DeviceInfo info = device.info();
    Maxwell suite = suites.apply(info);
    Maxwell.Rate rate = suite.measure(device);
    Throughput iteration = rate.iteration();
    Throughput copy =
        suite.copies(device).stream()
            .max(Comparator.comparingDouble(Throughput::bytesPerSecond))
            .orElseThrow();
    double share = iteration.bytesPerSecond() / copy.bytesPerSecond();
    boolean correct = iteration.correct() && copy.correct();
    report.line(
        String.format(
            Locale.ROOT,
            "%6s %9.3f %10.1f %8.1f %10.1f %7.0f%% %11.0f  %s (%s)%s",
            suite.side() + "^3",
            millis(iteration.time()),
            rate.cellsPerSecond() / 1e6,
            iteration.bytesPerSecond() / 1e9,
            copy.bytesPerSecond() / 1e9,
            100 * share,
            rate.memoryPerCell(),
            info.id(),
            info.name(),
            correct ? "" : ": THE RESULT IS WRONG"));
    results.add(
        new Json.Fields()
            .with("name", benchmarks().getFirst())
            .with("device", info.id())
            .with("cells", iteration.points())
            .with("ms", millis(iteration.time()))
            .with("cell_iterations_per_s", rate.cellsPerSecond())
            .with("gb_per_s", iteration.bytesPerSecond() / 1e9)
            .with("copy_gb_per_s", copy.bytesPerSecond() / 1e9)
            .with("share_of_copy", share)
            .with("memory_per_cell", rate.memoryPerCell())
            .with("correct", correct));
    return correct;
  }
}
