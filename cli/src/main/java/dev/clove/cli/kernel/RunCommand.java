package dev.clove.cli.kernel;

import dev.clove.BuildOption;
import dev.clove.CancelledException;
import dev.clove.CheckException;
import dev.clove.Device;
import dev.clove.DeviceChoice;
import dev.clove.Event;
import dev.clove.Kernel;
import dev.clove.Program;
import dev.clove.Range;
import dev.clove.Source;
import dev.clove.cli.shell.DeviceOption;
import dev.clove.cli.shell.Exit;
import dev.clove.cli.shell.Report;
import dev.clove.cli.shell.Subcommand;
import dev.clove.cli.shell.Timings;
import dev.clove.cli.values.Inputs;
import dev.clove.cli.values.Literals;
import dev.clove.cli.values.Save;
import dev.clove.formats.HostArray;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "run",
    description = "Launch a kernel on arrays and pictures.",
    footerHeading = "%nValues:%n",
    footer = {
      "  radius=4  color=1,0,0,1     a scalar, a vector",
      "  box=0,0,8  box.size=8       a struct's members in order, or one by one",
      "  in=data.npy  in=1,2,3       a buffer from an array, or from these values",
      "  in=photo.png                linear RGBA for float4 and images, stored bytes for uchar4",
      "  out=zeros:480,640           a new buffer or image of this shape; also random:1000",
      "  tile=local:256              local memory, in elements",
      "  s=linear,clamp_to_edge      a sampler"
    })
public final class RunCommand extends Subcommand {
  @Parameters(index = "0", paramLabel = "FILE", description = "OpenCL C, or a .cl.h header.")
  Path file = Path.of("");

  @Parameters(
      index = "1..*",
      paramLabel = "[KERNEL] NAME=VALUE...",
      hideParamSyntax = true,
      description = "The kernel, if there are several, and a value for each of its parameters.")
  List<String> words = new ArrayList<>();

  @Option(
      names = "--global",
      required = true,
      paramLabel = "X[,Y[,Z]]",
      description = "The number of work-items.")
  String global = "";

  @Option(names = "--local", paramLabel = "X[,Y[,Z]]", description = "The size of a work-group.")
  @Nullable String local;

  @Option(names = "--offset", paramLabel = "X[,Y[,Z]]", description = "The first work-item's id.")
  @Nullable String offset;

  @Mixin CompilerOptions compilerOptions = new CompilerOptions();

  @Option(
      names = "--save",
      paramLabel = "NAME=FILE",
      description = "Write a buffer or image, after the first launch, as .npy or a picture.")
  List<String> saves = new ArrayList<>();

  @Option(names = "--repeat", paramLabel = "N", description = "Warm up, then time N launches.")
  @Nullable Integer repeat;

  @Mixin TimeoutOption timeoutOption = new TimeoutOption();

  @Mixin DeviceOption deviceOption = new DeviceOption();

  private volatile boolean repeating;
  private boolean stillRunning;
  private @Nullable Duration timeout;

  @Override
  protected void run(Report report) throws IOException {
    Range range = range();
    if (repeat != null && repeat < 1) {
      throw Exit.wrong("--repeat needs at least 1 launch, not " + repeat);
    }
    timeout = timeoutOption.duration();
    List<Save> outputs = Save.parseAll(saves);
    Source source = Source.file(Inputs.require(file));
    BuildOption[] options = compilerOptions.toArray(report);
    DeviceChoice choice =
        deviceOption
            .choice(report)
            .needing(source, options)
            .withPrinter(text -> report.kernelOutput(repeating ? "" : text));
    Device device = DeviceOption.open(choice, report);
    try {
      long start = System.nanoTime();
      Program program = device.compile(source, options);
      program.warnings().forEach(warning -> report.note(warning.toString()));
      boolean named = !words.isEmpty() && !words.getFirst().contains("=");
      Kernel kernel = named ? program.kernel(words.getFirst()) : program.kernel();
      double buildTime = Timings.since(start);
      report.field("kernel", kernel.name());
      report.field("build_ms", buildTime);

      var bindings = Bindings.of(kernel, words.subList(named ? 1 : 0, words.size()), report);
      bindings.check(outputs);
      start = System.nanoTime();
      launch(kernel, range, bindings, report);
      double firstTime = Timings.since(start);
      report.field("first_ms", firstTime);
      report.line(
          "%s on %s: build %s, first launch %s"
              .formatted(
                  kernel.name(),
                  device.info().id(),
                  Timings.show(buildTime),
                  Timings.show(firstTime)));

      List<HostArray> results =
          outputs.stream().map(output -> bindings.contents(output.name()).read()).toList();
      if (repeat != null) {
        time(repeat, kernel, range, bindings, report);
      }
      for (int i = 0; i < outputs.size(); i++) {
        outputs.get(i).write(results.get(i));
      }
    } finally {
      if (!stillRunning) { // Closing would wait for the kernel, which a driver cannot stop.
        device.close();
      }
    }
  }

  private Range range() {
    Range range = Range.of(Literals.sizes("--global", global));
    if (local != null) {
      range = range.withLocal(Literals.sizes("--local", local));
    }
    return offset == null ? range : range.withOffset(Literals.sizes("--offset", offset));
  }

  private void time(int count, Kernel kernel, Range range, Bindings bindings, Report report) {
    repeating = true;

    Timings times =
        Timings.measure(
            count, kernel.device(), () -> launch(kernel, range, bindings, report).duration());
    report.field("min_ms", times.min());
    report.field("median_ms", times.median());
    report.line(
        "%s launches: min %s, median %s"
            .formatted(count, Timings.show(times.min()), Timings.show(times.median())));
  }

  private Event launch(Kernel kernel, Range range, Bindings bindings, Report report) {
    Event event = kernel.launch(range, bindings.arguments());
    if (timeout != null && !event.await(timeout)) {
      stillRunning = true;
      throw stop(
          event,
          "kernel '%s' timed out after %s s".formatted(kernel.name(), timeoutOption.seconds),
          report);
    }
    kernel.device().finish();
    return event;
  }

  /** What {@code check} has found by now is likely to be why the kernel does not end. */
  private static RuntimeException stop(Event launch, String message, Report report) {
    try {
      if (launch.cancel()) {
        launch.await();
      }
    } catch (CheckException found) {
      report.note("clove: " + message);
      return found;
    } catch (CancelledException _) {
      // The message says more.
    }
    return Exit.failed(message);
  }
}
