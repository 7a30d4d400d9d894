package dev.clove.cli.bench;

import static dev.clove.cli.bench.SuiteReport.fixed;

import dev.clove.Device;
import dev.clove.bench.Checking;
import dev.clove.bench.Measurement;
import dev.clove.bench.Workload;
import dev.clove.cli.shell.Json;
import dev.clove.cli.shell.Report;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The suite {@code check}: that device beside Oclgrind, whatever devices the others time. */
final class CheckReport implements SuiteReport {
  private static final String ROW = "%-18s %10s %10s %12s %8s";

  @Override
  public String name() {
    return "check";
  }

  @Override
  public List<String> benchmarks() {
    return Checking.workloads().stream().map(Workload::name).toList();
  }

  @Override
  public boolean run(List<String> chosen, List<Device> devices, Report report) {
    List<Json.Fields> rows = new ArrayList<>();
    boolean right = true;
    boolean hasPeer = true;
    report.line(ROW.formatted("check (ms)", "first", "warm", "Oclgrind", "ratio"));
    try (Device check = Device.open("check")) {
      for (Workload workload : Checking.workloads()) {
        if (!chosen.contains(workload.name())) {
          continue;
        }
        Measurement ours =
            Checking.measure(workload, devices.getFirst(), check, PATIENCE.dividedBy(4));
        Optional<Duration> peer = Checking.underOclgrind(workload);
        double warm = SuiteReport.millis(ours.warm());
        double theirs = peer.map(SuiteReport::millis).orElse(Double.NaN);
        right &= ours.agrees();
        hasPeer &= peer.isPresent();
        report.line(
            ROW.formatted(
                    workload.name(),
                    fixed(1, SuiteReport.millis(ours.cold())),
                    fixed(1, warm),
                    fixed(1, theirs),
                    fixed(1, theirs / warm))
                + (ours.agrees() ? "" : "  differs"));
        rows.add(
            new Json.Fields()
                .with("name", workload.name())
                .with("cold_ms", SuiteReport.millis(ours.cold()))
                .with("warm_ms", warm)
                .with("oclgrind_ms", theirs)
                .with("correct", ours.agrees()));
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    if (!hasPeer) {
      report.note("note: Oclgrind is left out, since oclgrind-kernel is not on the PATH");
    }
    report.field(name(), rows);
    return right;
  }
}
