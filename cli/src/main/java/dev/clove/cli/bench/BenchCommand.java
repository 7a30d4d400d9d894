package dev.clove.cli.bench;

import dev.clove.Device;
import dev.clove.DeviceChoice;
import dev.clove.DeviceInfo;
import dev.clove.bench.Kernels;
import dev.clove.bench.Stencils;
import dev.clove.cli.shell.DeviceOption;
import dev.clove.cli.shell.Exit;
import dev.clove.cli.shell.FindingFields;
import dev.clove.cli.shell.Report;
import dev.clove.cli.shell.Subcommand;
import dev.clove.stencil.Schedule;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "bench", description = "Time Clove beside its peers, in one run.")
public final class BenchCommand extends Subcommand {
  @Parameters(
      paramLabel = "SUITE",
      description =
          "The suites to run: kernels, launch, compile, check, scaling, stencil, imaging, fdfd, memory, spark. Default: all but spark.")
  List<String> suites = new ArrayList<>();

  @Option(names = "--only", paramLabel = "TEXT", description = "Run what has TEXT in its name.")
  String only = "";

  @Option(
      names = "--device",
      paramLabel = "D",
      description =
          "A device to time; repeat it for more. Default: all that are installed, with CPU drivers only as peers in the stencil suite.")
  List<String> named = new ArrayList<>();

  @Option(
      names = "--schedule",
      paramLabel = "S",
      description =
          "The stencils' schedule: standard (default), tuned, or settings such as tile=32x8,pencil=8,vector=4.")
  String schedule = "standard";

  @Override
  protected void run(Report report) {
    List<SuiteReport> wanted = wanted().stream().filter(suite -> !chosen(suite).isEmpty()).toList();
    if (wanted.isEmpty()) {
      throw Exit.wrong("no benchmark has '" + only + "' in its name");
    }
    List<Device> devices = new ArrayList<>();
    try {
      for (String name :
          named.isEmpty()
              ? Device.list().stream()
                  .filter(device -> !FindingFields.isChecker(device))
                  .map(DeviceInfo::id)
                  .toList()
              : named) {
        devices.add(DeviceOption.open(DeviceChoice.named(name), report));
      }
      report.device(devices.getFirst().info());
      boolean right = true;
      for (SuiteReport suite : wanted) {
        if (suite != wanted.getFirst()) {
          report.line("");
        }
        right &= suite.run(chosen(suite), devices, report);
      }
      if (!right) {
        throw Exit.failed("some results differ");
      }
    } finally {
      devices.forEach(Device::close);
    }
  }

  private List<SuiteReport> wanted() {
    var stencils = new Stencils(Stencils.SIDE, Schedule.parse(schedule), SuiteReport.PATIENCE);
    List<SuiteReport> all =
        List.of(
            new KernelsReport(),
            new LaunchReport(SuiteReport.PATIENCE),
            KernelsReport.ofLongKernels(),
            new CheckReport(),
            new ScalingReport(Kernels.typical(), SuiteReport.PATIENCE),
            new StencilsReport(stencils, !named.isEmpty()),
            new ImagesReport(!named.isEmpty()),
            new MaxwellReport(),
            new MemoryReport(!named.isEmpty()),
            new SparkReport());
    List<String> names = all.stream().map(SuiteReport::name).toList();
    for (String suite : suites) {
      if (!names.contains(suite)) {
        throw Exit.wrong(
            "there is no suite '" + suite + "'; there are: " + String.join(", ", names));
      }
    }
    return all.stream()
        .filter(
            suite ->
                suites.isEmpty() ? !(suite instanceof SparkReport) : suites.contains(suite.name()))
        .toList();
  }

  private List<String> chosen(SuiteReport suite) {
    return suite.benchmarks().stream().filter(name -> name.contains(only)).toList();
  }
}
