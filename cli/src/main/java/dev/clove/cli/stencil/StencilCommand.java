package dev.clove.cli.stencil;

import dev.clove.Device;
import dev.clove.cli.shell.DeviceOption;
import dev.clove.cli.shell.Exit;
import dev.clove.cli.shell.Json;
import dev.clove.cli.shell.Report;
import dev.clove.cli.shell.Subcommand;
import dev.clove.cli.shell.Timings;
import dev.clove.cli.values.Inputs;
import dev.clove.cli.values.Save;
import dev.clove.formats.ElementType;
import dev.clove.formats.Pictures;
import dev.clove.stencil.Schedule;
import dev.clove.stencil.Stencil;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "stencil",
    description = "Run a stencil, written as formulas on grids.",
    footerHeading = "%nValues:%n",
    footer = {
      "  h=0.01                      a scalar",
      "  u=data.npy  u=1,2,3         a grid from an array, or from these values",
      "  v=zeros:514,514             a new grid of float32; also random:1000 and zeros:64,64:double",
      "",
      "A stencil:",
      "  boundary u = periodic",
      "  v[i=1:-1, j=1:-1] = u[i,j] + h * (u[i-1,j] + u[i+1,j] + u[i,j-1] + u[i,j+1] - 4*u[i,j])",
      "  swap u, v",
      "  peak = max(abs(u))"
    })
public class StencilCommand extends Subcommand {
  @Parameters(index = "0", paramLabel = "FILE", description = "The stencil: one assignment a line.")
  String file = "";

  @Parameters(index = "1..*", paramLabel = "NAME=VALUE", description = "Each grid and scalar.")
  List<String> words = new ArrayList<>();

  @Option(names = "--steps", paramLabel = "N", description = "How often the lines run. Default: 1.")
  long steps = 1;

  @Option(
      names = "--save",
      paramLabel = "NAME=FILE",
      description = "Write a grid, after the last step, as .npy or a picture.")
  List<String> saves = new ArrayList<>();

  @Option(
      names = "--every",
      paramLabel = "K",
      description = "Print the reductions and save numbered snapshots every K steps.")
  @Nullable Long every;

  @Option(
      names = "--repeat",
      paramLabel = "N",
      description = "Warm up, then time the steps N times.")
  @Nullable Integer repeat;

  @Option(
      names = "--schedule",
      paramLabel = "S",
      description =
          "standard (the default), tuned, pointwise, or settings such as tile=32x8,pencil=8,vector=4,unroll=2.")
  protected String schedule = "standard";

  @Option(
      names = "--emit",
      paramLabel = "DIR",
      description = "Also write the OpenCL kernels and a C launcher.")
  protected @Nullable Path emit;

  @Mixin GridPictures pictures = new GridPictures();

  @Mixin protected DeviceOption deviceOption = new DeviceOption();

  private List<Save> outputs = List.of();
  private double buildTime;

  /** A command whose options are yet to be set. */
  public StencilCommand() {}

  @Override
  protected void run(Report report) throws IOException {
    checkOptions();
    Schedule chosen = Schedule.parse(schedule);
    pictures.check();
    outputs = Save.parseAll(saves, this::path);
    Stencil stencil = Stencil.read(Inputs.require(path(file)));
    try (StencilRun run = start(stencil, chosen, report)) {
      checkOutputs(run);
      if (emit != null && run instanceof DeviceRun local) {
        local.compiled.emit(emit, steps);
      }
      double firstTime = advance(run, report);
      report.field("steps", steps);
      report.field("first_ms", firstTime);
      report.line(
          "%s step%s on %s: build %s, run %s"
              .formatted(
                  steps,
                  steps == 1 ? "" : "s",
                  run.place(),
                  Timings.show(buildTime),
                  Timings.show(firstTime)));
      run.describe(report);
      Map<String, Double> results = run.results();
      results.forEach((name, value) -> report.line(show(run, name, value)));
      report.field("reductions", results);
      outputs.forEach(output -> pictures.write(output, run, report));
      if (repeat != null) {
        Timings times = run.time(repeat, steps);
        report.field("min_ms", times.min());
        report.field("median_ms", times.median());
        report.line(
            "%s runs: min %s, median %s"
                .formatted(repeat, Timings.show(times.min()), Timings.show(times.median())));
      }
    }
  }

  /** The file that a word names. */
  protected Path path(String name) {
    return Path.of(name);
  }

  /** Gives the stencil its grids by {@link #bind}, and tells {@link #built} when it is ready. */
  protected StencilRun start(Stencil stencil, Schedule chosen, Report report) throws IOException {
    Device device = null;
    try {
      Map<String, Object> values;
      try (Arena arena = Arena.ofShared()) {
        var bindings = new GridBindings(arena);
        bind(stencil, bindings, report);
        device = DeviceOption.open(bindings.narrow(deviceOption.choice(report)), report);
        values = bindings.place(device);
      }
      long start = System.nanoTime();
      var run = new DeviceRun(device, values, stencil.compile(values, chosen));
      built(start, report);
      return run;
    } catch (RuntimeException e) {
      if (device != null) {
        device.close();
      }
      throw e;
    }
  }

  protected final void bind(Stencil stencil, GridWords bindings, Report report) {
    bindings.parse(words, stencil.names(), this::path, report);
  }

  /** Notes the time since a reading of {@link System#nanoTime}. */
  protected final void built(long start, Report report) {
    buildTime = Timings.since(start);
    report.field("build_ms", buildTime);
  }

  private void checkOptions() {
    if (steps < 0) {
      throw Exit.wrong("--steps cannot be " + steps);
    }
    if (every != null && every < 1) {
      throw Exit.wrong("--every needs at least 1 step, not " + every);
    }
    if (repeat != null && repeat < 1) {
      throw Exit.wrong("--repeat needs at least 1 run, not " + repeat);
    }
    if (emit != null && Files.exists(emit) && !Files.isDirectory(emit)) {
      throw Exit.wrong("--emit " + emit + ": is a file, not a folder");
    }
  }

  private void checkOutputs(StencilRun run) throws IOException {
    for (Save output : outputs) {
      String name = output.name();
      if (!run.grids().contains(name)) {
        throw Exit.wrong(
            "--save " + name + ": no grid has that name; there are " + new TreeSet<>(run.grids()));
      }
      if (!Save.isNpy(output.file())) {
        Pictures.check(output.file(), run.type(name), run.shape(name));
      }
    }
  }

  /** Runs the steps, and returns the milliseconds that they took, without checks and snapshots. */
  private double advance(StencilRun run, Report report) throws IOException {
    List<Json.Fields> history = new ArrayList<>();
    if (every != null) {
      report.field("history", history);
    }
    double time = 0;
    long done = 0;
    do {
      long count = every == null ? steps : Math.min(every, steps - done);
      long start = System.nanoTime();
      run.step(count);
      time += Timings.since(start);
      done += count;
      Map<String, Double> results = run.results();
      checkFinite(run, results, done);
      if (every != null && count == every) {
        history.add(new Json.Fields().with("step", done).with("reductions", results));
        var line = new StringJoiner(", ", "step " + done + ": ", "").setEmptyValue("step " + done);
        results.forEach((name, value) -> line.add(show(run, name, value)));
        report.line(line.toString());
        for (Save output : outputs) {
          pictures.write(new Save(output.name(), numbered(output.file(), done)), run, report);
        }
      }
    } while (done < steps);
    return time;
  }

  /** u.npy becomes u-050.npy, with as many digits as the last step, so that the names sort. */
  private Path numbered(Path file, long step) {
    String name = String.valueOf(file.getFileName());
    int dot = name.lastIndexOf('.');
    String number = "0".repeat(("" + steps).length() - ("" + step).length()) + step;
    return file.resolveSibling(name.substring(0, dot) + "-" + number + name.substring(dot));
  }

  private static void checkFinite(StencilRun run, Map<String, Double> results, long done)
      throws IOException {
    List<String> faults = new ArrayList<>();
    for (String name : run.outputs()) {
      run.findNonFinite(name)
          .ifPresent(at -> faults.add("the grid '" + name + "' is not finite at " + at));
    }
    results.forEach(
        (name, value) -> {
          if (!Double.isFinite(value)) {
            faults.add("'" + name + "' is " + value);
          }
        });
    if (!faults.isEmpty()) {
      throw Exit.failed("after step " + done + ", " + String.join(", and ", faults));
    }
  }

  /** A float is shown with only the digits that it has. */
  private static String show(StencilRun run, String name, double value) {
    boolean doubles = run.grids().stream().anyMatch(grid -> run.type(grid) == ElementType.FLOAT64);
    return name
        + " = "
        + (doubles ? Double.toString(value) : Float.toString((float) value)).replace('E', 'e');
  }
}
