package dev.clove.cli;

import static dev.clove.cli.SuiteReport.millis;

import dev.clove.Device;
import dev.clove.DeviceChoice;
import dev.clove.DeviceInfo;
import dev.clove.bench.Stencils;
import dev.clove.bench.Throughput;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** {@code clove bench stencil}: a table for each device, against its own copy bandwidth. */
final class StencilsReport implements SuiteReport {
  private final Stencils suite;
  private final boolean devicesWereNamed;
  private final List<Json.Fields> results = new ArrayList<>();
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
    return Stencils.names();
  }

  @Override
  public boolean run(List<String> chosen, List<Device> devices, Report report) {
    report.field(name(), results);
    for (Device device : devices) {
      if (devicesWereNamed || !isPeer(device.info())) {
        table(chosen, device, report);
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
        "%s%s (%s): %s^3 floats, schedule %s"
            .formatted(
                results.isEmpty() ? "" : "\n",
                info.id(),
                info.name(),
                suite.side(),
                suite.schedule()));
    report.line(
        String.format(
            "%-18s %10s %12s %8s %8s", "stencil", "ms", "bytes/point", "GB/s", "of copy"));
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
            "%-18s %10.3f %12d %8.1f %7.0f%%%s%s",
            measured.name(),
            millis(measured.time()),
            measured.bytesPerPoint(),
            measured.bytesPerSecond() / 1e9,
            100 * share,
            note,
            measured.correct() ? "" : ": THE RESULT IS WRONG"));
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
}
