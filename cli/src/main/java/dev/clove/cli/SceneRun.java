package dev.clove.cli;

import dev.clove.Device;
import dev.clove.fdfd.Settings;
import dev.clove.fdfd.Solver;
import dev.clove.fdfd.YeeGrid;
import dev.clove.fdfd.scene.SceneException;
import dev.clove.fdfd.scene.SceneFile;
import dev.clove.fdfd.scene.Units;
import dev.clove.fdfd.sweep.PortMode;
import dev.clove.fdfd.sweep.Response;
import dev.clove.fdfd.sweep.Simulation;
import dev.clove.fdfd.sweep.Spectrum;
import dev.clove.fdfd.sweep.Sweep;
import dev.clove.formats.Plot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** {@code clove fdfd SCENE.toml}. */
final class SceneRun {
  private final FdfdCommand command;
  private final Report report;
  private final Path folder;
  private final Settings settings;

  SceneRun(FdfdCommand command, Report report) {
    this.command = command;
    this.report = report;
    folder = command.output;
    settings = command.settings();
  }

  void run() throws IOException {
    SceneFile file = SceneFile.read(command.input);
    try {
      var simulation = new Simulation(file.scene());
      try (Device device =
          command.open(simulation.memoryNeeded(), simulation::requireMemory, report)) {
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
          throw Exit.wrong(folder + ": is a file, not a folder");
        }
        List<String> warnings = new ArrayList<>(simulation.check());
        Plot.obstacle().ifPresent(obstacle -> warnings.add("no pictures are drawn: " + obstacle));
        warnings.forEach(warning -> report.note("warning: " + warning));
        report.field("warnings", warnings);
        if (command.dryRun) {
          describe(simulation, device);
          draw(simulation);
        } else {
          sweep(simulation, device);
        }
      }
    } catch (SceneException fault) {
      throw file.locate(fault);
    }
  }

  private void describe(Simulation simulation, Device device) {
    YeeGrid grid = simulation.grid();
    long bytes = simulation.memoryNeeded();
    report.line(
        String.format(
            Locale.ROOT,
            "%s cells need %.1f MiB of memory on %s, and %.1f MiB on the host",
            grid,
            mebibytes(bytes),
            device.info().id(),
            mebibytes(simulation.hostMemoryNeeded())));
    report.field("cells", List.of(grid.x().cells(), grid.y().cells(), grid.z().cells()));
    report.field("memory_bytes", bytes);
    report.field("host_memory_bytes", simulation.hostMemoryNeeded());
    double wavelength = simulation.scene().wavelengths().getLast();
    List<Json.Fields> ports = new ArrayList<>();
    for (PortMode mode : simulation.modes(wavelength)) {
      report.line(
          String.format(
              Locale.ROOT,
              "port %s at %s: effective index %.5f%s, %.0f%% TE",
              mode.port().name(),
              Units.show(wavelength),
              mode.n(),
              Math.abs(mode.k()) < 1e-9 ? "" : String.format(Locale.ROOT, ", k = %.3g", mode.k()),
              100 * mode.teShare()));
      ports.add(
          new Json.Fields()
              .with("name", mode.port().name())
              .with("wavelength_nm", wavelength)
              .with("n", mode.n())
              .with("k", mode.k())
              .with("te_share", mode.teShare()));
    }
    report.field("ports", ports);
  }

  /** Rounded up to a tenth. */
  private static double mebibytes(long bytes) {
    return Math.ceil(bytes / 0x1p20 * 10) / 10;
  }

  private void draw(Simulation simulation) throws IOException {
    if (Plot.obstacle().isEmpty()) {
      simulation.draw(simulation.scene().wavelengths().getLast(), Files.createDirectories(folder));
    }
  }

  private Sweep open(Simulation simulation) throws IOException {
    try {
      return command.restart
          ? Sweep.restart(folder, simulation, settings)
          : Sweep.resume(folder, simulation, settings);
    } catch (Sweep.Mismatch mismatch) {
      throw Exit.wrong(mismatch.getMessage() + "; --restart deletes its results and starts again");
    }
  }

  private void sweep(Simulation simulation, Device device) throws IOException {
    Sweep sweep = open(simulation);
    describe(simulation, device);
    draw(simulation);
    List<Double> pending = sweep.pending();
    int all = simulation.scene().wavelengths().size();
    if (!sweep.spectrum().responses().isEmpty()) {
      report.note("resuming: %s of %s wavelengths are done".formatted(all - pending.size(), all));
    }
    try (var solver = new Solver(device)) {
      for (double wavelength : sweep.spectrum().scene().wavelengths()) {
        if (pending.contains(wavelength)) {
          sweep.keep(solve(simulation, solver, wavelength, sweep.fields(wavelength)));
        }
        report.line(line(sweep.spectrum(), wavelength));
      }
    } finally {
      Spectrum sofar = sweep.spectrum();
      report.field("converged", sweep.pending().isEmpty());
      report.field(
          "wavelengths",
          sofar.responses().stream().map(response -> fields(sofar, response)).toList());
    }
    if (Plot.obstacle().isEmpty()) {
      sweep.spectrum().draw(folder);
    }
    if (!sweep.pending().isEmpty()) {
      throw Exit.failed(
          "the solve did not converge at %s; the last fields are kept, and the same command goes on from them"
              .formatted(
                  sweep.pending().stream().map(Units::show).collect(Collectors.joining(", "))));
    }
  }

  private Response solve(Simulation simulation, Solver solver, double wavelength, Path fields)
      throws IOException {
    List<Double> all = simulation.scene().wavelengths();
    String name =
        "%s (%s/%s)".formatted(Units.show(wavelength), all.indexOf(wavelength) + 1, all.size());
    try (var bar =
        new ResidualBar(new Progress(name, report), settings.tolerance(), simulation.runs())) {
      return simulation.solve(solver, wavelength, settings.withListener(bar), fields);
    }
  }

  private static String line(Spectrum spectrum, double wavelength) {
    Response response =
        spectrum.responses().stream()
            .filter(each -> each.wavelength() == wavelength)
            .findFirst()
            .orElseThrow();
    var parts = new StringJoiner(", ", Units.show(wavelength) + ": ", "");
    powers(spectrum, response)
        .forEach((name, power) -> parts.add(String.format(Locale.ROOT, "%s %.6g", name, power)));
    return parts.add(response.convergence().toString()).toString();
  }

  private static Map<String, Double> powers(Spectrum spectrum, Response response) {
    Map<String, Double> powers = new LinkedHashMap<>();
    new Spectrum(spectrum.scene(), List.of(response))
        .columns()
        .forEach((name, column) -> powers.put(name, column[0]));
    return powers;
  }

  private static Json.Fields fields(Spectrum spectrum, Response response) {
    var fields = new Json.Fields().with("wavelength_nm", response.wavelength());
    FdfdCommand.fields(response.convergence()).values().forEach(fields::with);
    return fields.with("power", powers(spectrum, response));
  }
}
