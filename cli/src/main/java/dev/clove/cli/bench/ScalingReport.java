package dev.clove.cli.bench;

import static dev.clove.cli.bench.SuiteReport.fixed;
import static dev.clove.cli.bench.SuiteReport.millis;

import dev.clove.Device;
import dev.clove.DeviceChoice;
import dev.clove.bench.Kernels;
import dev.clove.bench.Measurement;
import dev.clove.bench.Race;
import dev.clove.bench.Workload;
import dev.clove.cli.shell.Json;
import dev.clove.cli.shell.Report;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** {@code clove bench scaling}: kernels on {@code cpu} with 1, 2, 4 and so on of its threads. */
record ScalingReport(List<Workload> workloads, Duration patience) implements SuiteReport {
  private static final String COLUMNS = "%-20s %8s %10s %9s%s";

  @Override
  public String name() {
    return "scaling";
  }

  @Override
  public List<String> benchmarks() {
    return workloads.stream().map(Workload::name).toList();
  }

  @Override
  public boolean run(List<String> chosen, List<Device> devices, Report report) {
    List<Json.Fields> results = new ArrayList<>();
    report.field(name(), results);
    Optional<Device> cpu = devices.stream().filter(d -> d.info().id().equals("cpu")).findFirst();
    if (cpu.isEmpty()) {
      report.note("scaling measures only cpu, which is not among the devices");
      return true;
    }
    List<Integer> threads = threadCounts(cpu.get().info().computeUnits());
    List<Device> teams = new ArrayList<>();
    try {
      for (int count : threads) {
        teams.add(Device.open(DeviceChoice.named("cpu").withThreads(count)));
      }
      Kernels.useHeapVectors();
      report.line(COLUMNS.formatted("scaling", "threads", "warm ms", "speed-up", ""));
      boolean agree = true;
      for (Workload workload : workloads) {
        if (chosen.contains(workload.name())) {
          List<Measurement> row = Race.run(workload, teams, patience);
          agree &= row.stream().allMatch(Measurement::agrees);
          for (int i = 0; i < row.size(); i++) {
            results.add(show(workload.name(), threads.get(i), row.get(i), row.getFirst(), report));
          }
        }
      }
      return agree;
    } finally {
      teams.forEach(Device::close);
    }
  }

  /** The powers of two below {@code all}, and then that. */
  static List<Integer> threadCounts(int all) {
    return IntStream.concat(IntStream.iterate(1, n -> n < all, n -> 2 * n), IntStream.of(all))
        .boxed()
        .toList();
  }

  private static Json.Fields show(
      String name, int threads, Measurement measured, Measurement alone, Report report) {
    double speedUp = millis(alone.warm()) / millis(measured.warm());
    report.line(
        COLUMNS.formatted(
            threads == 1 ? name : "",
            threads,
            fixed(2, millis(measured.warm())),
            fixed(2, speedUp),
            measured.agrees() ? "" : "  THE RESULT DIFFERS"));
    return new Json.Fields()
        .with("name", name)
        .with("threads", threads)
        .with("warm_ms", millis(measured.warm()))
        .with("speed_up", speedUp)
        .with("correct", measured.agrees());
  }
}
