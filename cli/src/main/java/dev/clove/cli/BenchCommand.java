package dev.clove.cli;

import dev.clove.Device;
import dev.clove.DeviceChoice;
import dev.clove.DeviceInfo;
import dev.clove.bench.Kernels;
import dev.clove.bench.Measurement;
import dev.clove.bench.Race;
import dev.clove.bench.Workload;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "bench", description = "Time kernels on cpu and on every driver, in one run.")
final class BenchCommand extends Subcommand {
  private static final String KERNELS = "kernels";
  private static final Duration PATIENCE = Duration.ofSeconds(2);

  @Parameters(paramLabel = "SUITE", description = "The suites to run: kernels. Default: all.")
  List<String> suites = new ArrayList<>();

  @Option(names = "--only", paramLabel = "TEXT", description = "Run what has TEXT in its name.")
  String only = "";

  @Option(
      names = "--device",
      paramLabel = "D",
      description = "A device to time; repeat it for more. Default: all that are installed.")
  List<String> named = new ArrayList<>();

  @Override
  void run(Report report) {
    for (String suite : suites) {
      if (!suite.equals(KERNELS)) {
        throw Exit.wrong("there is no suite '" + suite + "'; there is: " + KERNELS);
      }
    }
    List<Workload> workloads = Kernels.all().stream().filter(w -> w.name().contains(only)).toList();
    if (workloads.isEmpty()) {
      throw Exit.wrong("no benchmark has '" + only + "' in its name");
    }
    List<Device> devices = new ArrayList<>();
    try {
      for (String name :
          named.isEmpty() ? Device.list().stream().map(DeviceInfo::id).toList() : named) {
        devices.add(DeviceOption.open(DeviceChoice.named(name), report));
      }
      report.device(devices.getFirst().info());
      race(workloads, devices, report);
    } finally {
      devices.forEach(Device::close);
    }
  }

  private static void race(List<Workload> workloads, List<Device> devices, Report report) {
    report.line(
        String.format(
            "%-20s %10s %10s %8s %11s  %s",
            "kernel", "warm ms", "cold ms", "ratio", "heap bytes", "device"));
    List<Json.Fields> results = new ArrayList<>();
    report.field(KERNELS, results);
    boolean agree = true;
    for (Workload workload : workloads) {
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
    if (!agree) {
      throw Exit.failed("the devices' results differ");
    }
  }

  private static double millis(Duration duration) {
    return duration.toNanos() / 1e6;
  }
}
