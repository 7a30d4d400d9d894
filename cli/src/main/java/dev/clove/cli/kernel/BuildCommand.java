package dev.clove.cli.kernel;

import dev.clove.BuildException;
import dev.clove.BuildOption;
import dev.clove.Device;
import dev.clove.DeviceChoice;
import dev.clove.Explanation;
import dev.clove.Program;
import dev.clove.Source;
import dev.clove.cli.shell.DeviceOption;
import dev.clove.cli.shell.Exit;
import dev.clove.cli.shell.Json;
import dev.clove.cli.shell.Report;
import dev.clove.cli.shell.Subcommand;
import dev.clove.cli.shell.Timings;
import dev.clove.cli.values.Inputs;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "build", description = "Compile every kernel down to loadable code, and run none.")
public final class BuildCommand extends Subcommand {
  @Parameters(paramLabel = "FILE", arity = "1..*", description = "OpenCL C, or a .cl.h header.")
  List<Path> files = new ArrayList<>();

  @Mixin CompilerOptions compilerOptions = new CompilerOptions();

  @Option(names = "--explain", description = "Say which path each kernel takes, and why.")
  boolean explain;

  @Mixin DeviceOption deviceOption = new DeviceOption();

  @Override
  protected void run(Report report) {
    files.forEach(Inputs::require);
    BuildOption[] options = compilerOptions.toArray(report);
    List<Json.Fields> built = new ArrayList<>();
    List<String> errors = new ArrayList<>();
    try (Device device = DeviceOption.open(choice(options, report), report)) {
      report.field("files", built);
      for (Path file : files) {
        var fields = new Json.Fields().with("file", file);
        built.add(fields);
        long start = System.nanoTime();
        try {
          Program program = device.compile(Source.file(file), options);
          program.warnings().forEach(warning -> report.note(warning.toString()));
          fields.with("kernels", load(program, report)).with("build_ms", Timings.since(start));
        } catch (BuildException failure) {
          fields.with("error", String.valueOf(failure.getMessage()));
          if (files.size() == 1) {
            throw failure;
          }
          report.note(String.valueOf(failure.getMessage()));
          errors.add(file.toString());
        }
      }
    }
    if (!errors.isEmpty()) {
      throw Exit.failed(
          "%s of %s files did not build: %s"
              .formatted(errors.size(), files.size(), String.join(", ", errors)));
    }
  }

  /** A device that can build every file, as {@code run} would choose one. */
  private DeviceChoice choice(BuildOption[] options, Report report) {
    DeviceChoice choice = deviceOption.choice(report);
    for (Path file : files) {
      try {
        choice = choice.needing(Source.file(file), options);
      } catch (BuildException _) {
        // A malformed header needs nothing, and is reported in its turn.
      }
    }
    return choice;
  }

  private List<Json.Fields> load(Program program, Report report) {
    List<String> names = program.kernelNames();
    List<Explanation> paths = names.stream().map(name -> program.kernel(name).explain()).toList();
    report.line(
        program + ": " + (names.isEmpty() ? "no kernel" : "built " + String.join(", ", names)));
    List<Json.Fields> kernels = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      Explanation path = paths.get(i);
      if (explain) {
        report.line("  " + names.get(i) + ": " + describe(path));
        path.laneByLane().forEach(operation -> report.line("    " + operation));
      }
      kernels.add(
          new Json.Fields()
              .with("name", names.get(i))
              .with("path", path.path().name().toLowerCase(Locale.ROOT))
              .with("lanes", path.lanes())
              .with("dimension", path.dimension())
              .with("reason", path.reason())
              .with("lane_by_lane", path.laneByLane()));
    }
    return kernels;
  }

  private static String describe(Explanation path) {
    String reason = path.reason().isEmpty() ? "" : " (" + path.reason() + ")";
    return switch (path.path()) {
      case VECTOR ->
          "vectorised, %s lanes along dimension %s%s; operations that go lane by lane: %s"
              .formatted(path.lanes(), path.dimension(), reason, path.laneByLane().size());
      case SCALAR -> "scalar" + reason;
      case DRIVER -> "driver" + reason;
    };
  }
}
