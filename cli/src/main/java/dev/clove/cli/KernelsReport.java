package dev.clove.cli;

import static dev.clove.cli.SuiteReport.millis;

import dev.clove.Device;
import dev.clove.DeviceInfo;
import dev.clove.bench.Kernels;
import dev.clove.bench.Measurement;
import dev.clove.bench.Race;
import dev.clove.bench.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** {@code clove bench kernels}: each kernel on each device. */
final class KernelsReport implements SuiteReport {
  @Override
  public String name() {
    return "kernels";
  }

  @Override
  public List<String> benchmarks() {
    return Kernels.all().stream().map(Workload::name).toList();
  }

  @Override
  public boolean run(List<String> chosen, List<Device> devices, Report report) {
    report.line(
        String.format(
            "%-20s %10s %10s %8s %11s  %s",
            "kernel", "warm ms", "cold ms", "ratio", "heap bytes", "device"));
    List<Json.Fields> results = new ArrayList<>();
    report.field(name(), results);
    boolean agree = true;
    for (Workload workload :
        Kernels.all().stream().filter(w -> chosen.contains(w.name())).toList()) {
      List<Measurement> row = Race.run(workload, devices, PATIENCE);
      for (int i = 0; i < row.size(); i++) {
        Measurement measured = row.get(i);
        DeviceInfo device = devices.get(i).info();
        agree &= measured.agrees();
        report.line(
            String.format(
                Locale.ROOT,
                "%-20s %10.2f %10.0f %8.2f %11d  %s%s",
                i == 0 ? workload.name() : "",
                millis(measured.warm()),
                millis(measured.cold()),
                millis(measured.warm()) / millis(row.getFirst().warm()),
                measured.heapBytes(),
                device.usesDriver() ? device.platform() : device.id(),
                measured.agrees() ? "" : ": THE RESULT DIFFERS"));
        results.add(
            new Json.Fields()
                .with("name", workload.name())
                .with("device", device.id())
                .with("warm_ms", millis(measured.warm()))
                .with("cold_ms", millis(measured.cold()))
                .with("heap_bytes", measured.heapBytes())
                .with("agrees", measured.agrees()));
      }
    }
    return agree;
  }
}
