package dev.clove.cli.bench;

import static dev.clove.cli.bench.SuiteReport.millis;

import dev.clove.Device;
import dev.clove.DeviceChoice;
import dev.clove.DeviceInfo;
import dev.clove.bench.SolveRate;
import dev.clove.bench.Stencils;
import dev.clove.bench.Throughput;
import dev.clove.cli.shell.Json;
import dev.clove.cli.shell.Report;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** {@code clove bench stencil}: a table for each device, against its own copy bandwidth. */
final class StencilsReport implements SuiteReport {
  private final Stencils suite;
  private final boolean devicesWereNamed;
  private final List<Json.Fields> results = new ArrayList<>();
  private final List<Json.Fields> solves = new ArrayList<>();
  private boolean right = true;

  StencilsReport(Stencils suite, boolean devicesWereNamed) {
    this.suite = suite;
    this.devicesWereNamed = devicesWereNamed;
  }

  @Override
  public String name() {
    return "stencil";
  }

  @Override
  public List<String> benchmarks() {
    return Stream.concat(Stencils.names().stream(), Stencils.solverNames().stream()).toList();
  }

  @Override
  public boolean run(List<String> chosen, List<Device> devices, Report report) {
    report.field(name(), results);
    report.field("multigrid", solves);
    List<String> stencils = chosen.stream().filter(Stencils.names()::contains).toList();
    List<String> solvers = chosen.stream().filter(Stencils.solverNames()::contains).toList();
    for (Device device : devices) {
      DeviceInfo info = device.info();
      if (devicesWereNamed || !isPeer(info)) {
        report.line(
            "%s%s (%s), schedule %s"
                .formatted(
                    results.isEmpty() && solves.isEmpty() ? "" : "\n",
                    info.id(),
                    info.name(),
                    suite.schedule()));
        if (!stencils.isEmpty()) {
          table(stencils, device, report);
        }
        if (!solvers.isEmpty()) {
          solverTable(solvers, device, report);
        }
      }
    }
    return right;
  }

  private static boolean isPeer(DeviceInfo device) {
    return device.usesDriver() && device.type() == DeviceInfo.Type.CPU;
  }

  private void table(List<String> chosen, Device device, Report report) {
    DeviceInfo info = device.info();
    report.line(
        String.format(
            "%-20s %10s %12s %8s %8s",
            suite.side() + "^3 floats", "ms", "bytes/point", "GB/s", "of copy"));
    List<Throughput> copies = suite.copies(device);
    double copy = copies.stream().mapToDouble(Throughput::bytesPerSecond).max().orElseThrow();
    copies.forEach(each -> row(each, copy, info, "", report));
    for (String name : chosen) {
      Throughput measured = suite.measure(name, device);
      row(measured, copy, info, "", report);
      if (name.equals(Stencils.SEVEN_POINT) && !info.usesDriver()) {
        Device.list().stream()
            .filter(StencilsReport::isPeer)
            .forEach(peer -> peer(peer, measured, copy, report));
      }
    }
  }

  private void peer(DeviceInfo info, Throughput own, double copy, Report report) {
    try (Device device = Device.open(DeviceChoice.named(info.id()))) {
      Throughput measured = suite.peer(device);
      double ratio = millis(measured.time()) / millis(own.time());
      String note =
          String.format(Locale.ROOT, "  %.2f times as long, on %s", ratio, info.platform());
      row(measured, copy, info, note, report).with("ratio", ratio);
    }
  }

  private Json.Fields row(
      Throughput measured, double copy, DeviceInfo device, String note, Report report) {
    right &= measured.correct();
    double share = measured.bytesPerSecond() / copy;
    report.line(
        String.format(
            Locale.ROOT,
            "%-20s %10.3f %12d %8.1f %7.0f%%%s%s",
            measured.name(),
            millis(measured.time()),
            measured.bytesPerPoint(),
            measured.bytesPerSecond() / 1e9,
            100 * share,
            note,
            verdict(measured.correct())));
    results.add(
        new Json.Fields()
            .with("name", measured.name())
            .with("device", device.id())
            .with("ms", millis(measured.time()))
            .with("points", measured.points())
            .with("bytes_per_point", measured.bytesPerPoint())
            .with("gb_per_s", measured.bytesPerSecond() / 1e9)
            .with("share_of_copy", share)
            .with("correct", measured.correct()));
    return results.getLast();
  }

  private void solverTable(List<String> chosen, Device device, Report report) {
    if (!device.info().supportsDoubles()) {
      report.note("multigrid is left out: " + device.info().id() + " has no doubles");
      return;
    }
    report.line(
        String.format(
            "%-20s %10s %12s %12s %8s",
            "one cycle, doubles", "ms", "unknowns", "millions/s", "error"));
    for (String name : chosen) {
      SolveRate rate = suite.solve(name, device);
      right &= rate.correct();
      report.line(
          String.format(
              Locale.ROOT,
              "%-20s %10.3f %12d %12.1f %8.2f%s",
              name,
              millis(rate.time()),
              rate.unknowns(),
              rate.unknownsPerSecond() / 1e6,
              rate.error(),
              verdict(rate.correct())));
      solves.add(
          new Json.Fields()
              .with("name", name)
              .with("device", device.info().id())
              .with("ms", millis(rate.time()))
              .with("unknowns", rate.unknowns())
              .with("unknowns_per_s", rate.unknownsPerSecond())
              .with("error", rate.error())
              .with("correct", rate.correct()));
    }
  }

  private static String verdict(boolean correct) {
    return correct ? "" : ": THE RESULT IS WRONG";
  }
}
