package dev.clove.cli.bench;

import static dev.clove.cli.bench.SuiteReport.fixed;
import static dev.clove.cli.bench.SuiteReport.label;
import static dev.clove.cli.bench.SuiteReport.millis;

import dev.clove.Device;
import dev.clove.DeviceInfo;
import dev.clove.bench.Kernels;
import dev.clove.bench.Measurement;
import dev.clove.bench.Race;
import dev.clove.bench.Workload;
import dev.clove.cli.shell.Json;
import dev.clove.cli.shell.Report;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/**
 * A suite of {@code clove bench} that races workloads, each on each device. A ratio is a device's
 * time over the first device's.
 */
record KernelsReport(String name, List<Workload> workloads, Duration patience)
    implements SuiteReport {
  private static final String COLUMNS = "%-20s %9s %7s %9s %7s %11s %11s  %s";

  KernelsReport() {
    this("kernels", Kernels.all(), PATIENCE);
  }

  /** The suite {@code compile}. The JIT can take seconds to show progress on a long kernel. */
  static KernelsReport ofLongKernels() {
    return new KernelsReport("compile", Kernels.ofGrowingLength(), PATIENCE.multipliedBy(3));
  }

  /** One workload's measurements, by device. */
  private record Row(String name, List<Measurement> measured) {
    double ratio(int device, Function<Measurement, Duration> time) {
      return millis(time.apply(measured.get(device))) / millis(time.apply(measured.getFirst()));
    }
  }

  @Override
  public List<String> benchmarks() {
    return workloads.stream().map(Workload::name).toList();
  }

  @Override
  public boolean run(List<String> chosen, List<Device> devices, Report report) {
    Kernels.useHeapVectors();
    report.line(
        COLUMNS.formatted(
            "kernel",
            "warm ms",
            "ratio",
            "cold ms",
            "ratio",
            "settled ms",
            "heap bytes",
            "device"));
    List<Json.Fields> results = new ArrayList<>();
    report.field(name, results);
    List<Row> rows = new ArrayList<>();
    for (Workload workload : workloads) {
      if (chosen.contains(workload.name())) {
        Row row = new Row(workload.name(), Race.run(workload, devices, patience));
        rows.add(row);
        for (int i = 0; i < devices.size(); i++) {
          results.add(show(row, i, devices.get(i).info(), report));
        }
      }
    }
    List<Json.Fields> means = new ArrayList<>();
    report.field(name + "_means", means);
    for (int i = 0; i < devices.size(); i++) {
      means.add(showMean(rows, i, devices.get(i).info(), report));
    }
    return rows.stream().flatMap(row -> row.measured().stream()).allMatch(Measurement::agrees);
  }

  private static Json.Fields show(Row row, int index, DeviceInfo device, Report report) {
    Measurement measured = row.measured().get(index);
    report.line(
        COLUMNS.formatted(
            index == 0 ? row.name() : "",
            fixed(2, millis(measured.warm())),
            fixed(2, row.ratio(index, Measurement::warm)),
            fixed(0, millis(measured.cold())),
            fixed(2, row.ratio(index, Measurement::cold)),
            fixed(0, millis(measured.settled())),
            measured.heapBytes(),
            label(device) + (measured.agrees() ? "" : ": THE RESULT DIFFERS")));
    return new Json.Fields()
        .with("name", row.name())
        .with("device", device.id())
        .with("warm_ms", millis(measured.warm()))
        .with("cold_ms", millis(measured.cold()))
        .with("settled_ms", millis(measured.settled()))
        .with("heap_bytes", measured.heapBytes())
        .with("correct", measured.agrees());
  }

  private static Json.Fields showMean(List<Row> rows, int index, DeviceInfo device, Report report) {
    double warm = mean(rows, index, Measurement::warm);
    double cold = mean(rows, index, Measurement::cold);
    double warmRatio = warm / mean(rows, 0, Measurement::warm);
    double coldRatio = cold / mean(rows, 0, Measurement::cold);
    Row lowest =
        rows.stream()
            .min(Comparator.comparingDouble(row -> row.ratio(index, Measurement::warm)))
            .orElseThrow();
    String note =
        "; lowest ratio %s, on %s"
            .formatted(fixed(2, lowest.ratio(index, Measurement::warm)), lowest.name());
    report.line(
        COLUMNS.formatted(
            index == 0 ? "geometric mean" : "",
            fixed(2, warm),
            fixed(2, warmRatio),
            fixed(0, cold),
            fixed(2, coldRatio),
            fixed(0, mean(rows, index, Measurement::settled)),
            "",
            label(device) + (index == 0 ? "" : note)));
    return new Json.Fields()
        .with("device", device.id())
        .with("warm_ratio", warmRatio)
        .with("cold_ratio", coldRatio);
  }

  private static double mean(List<Row> rows, int device, Function<Measurement, Duration> time) {
    return Math.exp(
        rows.stream()
            .mapToDouble(row -> Math.log(millis(time.apply(row.measured().get(device)))))
            .average()
            .orElseThrow());
  }
}
