package dev.clove.cli;

import dev.clove.Device;
import dev.clove.Scalar;
import dev.clove.formats.Pictures;
import dev.clove.stencil.CompiledStencil;
import dev.clove.stencil.Grid;
import dev.clove.stencil.Schedule;
import dev.clove.stencil.Stencil;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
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
final class StencilCommand extends Subcommand {
  @Parameters(index = "0", paramLabel = "FILE", description = "The stencil: one assignment a line.")
  Path file = Path.of("");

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
  String schedule = "standard";

  @Option(
      names = "--emit",
      paramLabel = "DIR",
      description = "Also write the OpenCL kernels and a C launcher.")
  @Nullable Path emit;

  @Mixin GridPictures pictures = new GridPictures();

  @Mixin DeviceOption deviceOption = new DeviceOption();

  private final Map<String, Grid> grids = new HashMap<>();
  private List<Save> outputs = List.of();

  @Override
  protected void run(Report report) throws IOException {
    checkOptions();
    Schedule chosen = Schedule.parse(schedule);
    pictures.check();
    outputs = Save.parseAll(saves);
    Stencil stencil = Stencil.read(Inputs.require(file));
    Map<String, Object> values;
    Device device;
    try (Arena arena = Arena.ofShared()) {
      var bindings = new GridBindings(words, stencil.names(), arena, report);
      device = DeviceOption.open(bindings.narrow(deviceOption.choice(report)), report);
      try {
        values = bindings.place(device);
      } catch (RuntimeException e) {
        device.close();
        throw e;
      }
    }
    try (device) {
      values.forEach(
          (name, value) -> {
            if (value instanceof Grid grid) {
              grids.put(name, grid);
            }
          });
      long start = System.nanoTime();
      CompiledStencil compiled = stencil.compile(values, chosen);
      double buildTime = Timings.since(start);
      report.field("build_ms", buildTime);
      checkOutputs();
      if (emit != null) {
        compiled.emit(emit, steps);
      }
      double firstTime = advance(compiled, report);
      report.field("steps", steps);
      report.field("first_ms", firstTime);
      report.line(
          "%s step%s on %s: build %s, run %s"
              .formatted(
                  steps,
                  steps == 1 ? "" : "s",
                  device.info().id(),
                  Timings.show(buildTime),
                  Timings.show(firstTime)));
      Map<String, Double> results = results(compiled);
      results.forEach((name, value) -> report.line(show(name, value)));
      report.field("reductions", results);
      outputs.forEach(output -> pictures.write(output, grid(output.name()).read(), report));
      if (repeat != null) {
        Timings times = Timings.measure(repeat, device, () -> compiled.time(steps));
        report.field("min_ms", times.min());
        report.field("median_ms", times.median());
        report.line(
            "%s runs: min %s, median %s"
                .formatted(repeat, Timings.show(times.min()), Timings.show(times.median())));
      }
    }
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

  private void checkOutputs() throws IOException {
    for (Save output : outputs) {
      Grid grid = grid(output.name());
      if (!Save.isNpy(output.file())) {
        Pictures.check(output.file(), HostTypes.of(grid.type()), grid.shape());
      }
    }
  }

  private Grid grid(String name) {
    Grid grid = grids.get(name);
    if (grid == null) {
      throw Exit.wrong(
          "--save " + name + ": no grid has that name; there are " + new TreeSet<>(grids.keySet()));
    }
    return grid;
  }

  /** Runs the steps, and returns the milliseconds that they took, without checks and snapshots. */
  private double advance(CompiledStencil compiled, Report report) {
    List<Json.Fields> history = new ArrayList<>();
    if (every != null) {
      report.field("history", history);
    }
    double time = 0;
    long done = 0;
    do {
      long count = every == null ? steps : Math.min(every, steps - done);
      long start = System.nanoTime();
      compiled.time(count);
      time += Timings.since(start);
      done += count;
      Map<String, Double> results = results(compiled);
      checkFinite(compiled, results, done);
      if (every != null && count == every) {
        history.add(new Json.Fields().with("step", done).with("reductions", results));
        var line = new StringJoiner(", ", "step " + done + ": ", "").setEmptyValue("step " + done);
        results.forEach((name, value) -> line.add(show(name, value)));
        report.line(line.toString());
        for (Save output : outputs) {
          pictures.write(
              new Save(output.name(), numbered(output.file(), done)),
              grid(output.name()).read(),
              report);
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

  private void checkFinite(CompiledStencil compiled, Map<String, Double> results, long done) {
    List<String> faults = new ArrayList<>();
    for (String name : compiled.outputs()) {
      grid(name)
          .findNonFinite()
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

  private static Map<String, Double> results(CompiledStencil compiled) {
    Map<String, Double> results = new LinkedHashMap<>();
    compiled.results().forEach(name -> results.put(name, compiled.result(name)));
    return results;
  }

  /** A float is shown with only the digits that it has. */
  private String show(String name, double value) {
    boolean doubles = grids.values().stream().anyMatch(grid -> grid.type() == Scalar.DOUBLE);
    return name
        + " = "
        + (doubles ? Double.toString(value) : Float.toString((float) value)).replace('E', 'e');
  }
}
