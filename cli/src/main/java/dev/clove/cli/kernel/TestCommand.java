package dev.clove.cli.kernel;

import dev.clove.Device;
import dev.clove.cli.shell.DeviceOption;
import dev.clove.cli.shell.Exit;
import dev.clove.cli.shell.Json;
import dev.clove.cli.shell.Report;
import dev.clove.cli.shell.Subcommand;
import dev.clove.cli.values.Inputs;
import dev.clove.testing.KernelTests;
import dev.clove.testing.TestResult;
import dev.clove.testing.TestResult.Status;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "test", description = "Run kernel tests in piglit's format.")
public final class TestCommand extends Subcommand {
  @Parameters(
      paramLabel = "FILE|DIR",
      arity = "1..*",
      description = "Test files, or folders to search for them.")
  List<Path> paths = new ArrayList<>();

  @Option(
      names = "--known-wrong",
      paramLabel = "LIST",
      description =
          "Count the failures of these tests as skips. A line is FILE :: [TEST ::] REASON.")
  @Nullable Path knownWrong;

  @Mixin TimeoutOption timeoutOption = new TimeoutOption();

  @Mixin DeviceOption deviceOption = new DeviceOption();

  private final List<TestResult> results = new ArrayList<>();

  @Override
  protected void run(Report report) throws IOException {
    Map<Path, Path> files = new LinkedHashMap<>();
    for (Path path : paths) {
      for (Path file : KernelTests.find(path)) {
        files.putIfAbsent(file.toAbsolutePath().normalize(), file);
      }
    }
    Duration timeout = timeoutOption.duration();
    Device device = DeviceOption.open(deviceOption.choice(report), report);
    try {
      KernelTests tests = KernelTests.on(device);
      if (timeout != null) {
        tests = tests.withTimeout(timeout);
      }
      if (knownWrong != null) {
        tests = tests.withKnownWrong(Inputs.require(knownWrong));
      }
      tests.run(List.copyOf(files.values()), result -> show(result, report));
    } finally {
      // Closing would wait for a kernel that timed out, which a driver cannot stop.
      if (timeout == null || !device.info().usesDriver()) {
        device.close();
      }
    }
    long passed = count(Status.PASSED);
    long failed = count(Status.FAILED) + count(Status.INVALID);
    long skipped = count(Status.SKIPPED);
    report.field("passed", passed);
    report.field("failed", failed);
    report.field("skipped", skipped);
    report.field("tests", results.stream().map(TestCommand::fields).toList());
    report.lastLine(passed + " passed, " + failed + " failed, " + skipped + " skipped");
    if (count(Status.INVALID) > 0) {
      throw Exit.wrong(first(Status.INVALID).toString());
    }
    if (failed > 0) {
      throw Exit.failed(failed + (failed == 1 ? " test" : " tests") + " failed");
    }
    if (passed == 0) {
      throw Exit.failed(files.isEmpty() ? "found no test file" : "every test was skipped");
    }
  }

  /** What a file's tests share, such as its compile errors, is shown once. */
  private void show(TestResult result, Report report) {
    boolean repeated =
        !results.isEmpty()
            && results.getLast().file().equals(result.file())
            && results.getLast().detail().equals(result.detail());
    results.add(result);
    report.findings(result.findings());
    String place = result.file() + (result.line() > 0 ? ":" + result.line() : "");
    switch (result.status()) {
      case PASSED -> {
        if (verbose) {
          report.line("PASS " + result);
        }
      }
      case SKIPPED -> {
        if (verbose || !repeated) {
          report.line("SKIP " + result);
        }
      }
      case FAILED -> {
        report.line("FAIL " + place + ": " + result.name());
        report.line((repeated ? "as above" : result.detail()).indent(5).stripTrailing());
      }
      case INVALID -> report.line("FAIL " + result);
    }
  }

  private long count(Status status) {
    return results.stream().filter(result -> result.status() == status).count();
  }

  private TestResult first(Status status) {
    return results.stream().filter(result -> result.status() == status).findFirst().orElseThrow();
  }

  private static Json.Fields fields(TestResult result) {
    return new Json.Fields()
        .with("file", result.file())
        .with("line", result.line())
        .with("name", result.name())
        .with("status", result.status().name().toLowerCase(Locale.ROOT))
        .with("detail", result.detail());
  }
}
