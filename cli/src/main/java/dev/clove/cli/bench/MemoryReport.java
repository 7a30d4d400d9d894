package dev.clove.cli.bench;

import static dev.clove.cli.bench.SuiteReport.fixed;

import dev.clove.Device;
import dev.clove.bench.Endurance;
import dev.clove.bench.Footprint;
import dev.clove.cli.shell.Json;
import dev.clove.cli.shell.Report;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;

/**
 * {@code clove bench memory}: what the process holds as programs and launches go by.
 *
 * @param everyDevice whether to go beyond {@code cpu}. Drivers are slow to build so many programs.
 */
record MemoryReport(int programs, int launches, boolean everyDevice) implements SuiteReport {
  private static final String COLUMNS = "%-10s %9s %8s %13s %8s %12s %8s %8s  %s";
  private static final String PROGRAMS = "programs";

  MemoryReport(boolean everyDevice) {
    this(10_000, 1_000_000, everyDevice);
  }

  @Override
  public String name() {
    return "memory";
  }

  @Override
  public List<String> benchmarks() {
    return List.of(PROGRAMS, "launches");
  }

  @Override
  public boolean run(List<String> chosen, List<Device> devices, Report report) {
    report.line(
        COLUMNS.formatted(
            "memory",
            "after",
            "heap MB",
            "metaspace MB",
            "code MB",
            "resident MB",
            "classes",
            "threads",
            "device"));
    List<Json.Fields> results = new ArrayList<>();
    report.field(name(), results);
    boolean right = true;
    for (Device device : everyDevice ? devices : devices.subList(0, 1)) {
      for (String benchmark : chosen) {
        IntConsumer stage = done -> results.add(measure(benchmark, done, device, report));
        right &=
            benchmark.equals(PROGRAMS)
                ? Endurance.programs(device, programs, stage)
                : Endurance.launches(device, launches, stage);
      }
    }
    return right;
  }

  private static Json.Fields measure(String benchmark, int done, Device device, Report report) {
    Footprint held = Footprint.now();
    double resident = held.resident().isPresent() ? held.resident().getAsLong() : Double.NaN;
    report.line(
        COLUMNS.formatted(
            benchmark,
            done,
            fixed(1, held.heap() / 1e6),
            fixed(1, held.metaspace() / 1e6),
            fixed(1, held.codeCache() / 1e6),
            fixed(0, resident / 1e6),
            held.classes(),
            held.threads(),
            SuiteReport.label(device.info())));
    return new Json.Fields()
        .with("name", benchmark)
        .with("device", device.info().id())
        .with("after", done)
        .with("heap_bytes", held.heap())
        .with("metaspace_bytes", held.metaspace())
        .with("code_bytes", held.codeCache())
        .with("resident_bytes", resident)
        .with("classes", held.classes())
        .with("threads", held.threads());
  }
}
