package dev.clove.cli.fdfd;

import dev.clove.cli.shell.Exit;
import dev.clove.cli.shell.Json;
import dev.clove.cli.shell.Report;
import dev.clove.fdfd.Settings;
import dev.clove.fdfd.internal.FieldFiles;
import dev.clove.fdfd.internal.Lengths;
import dev.clove.fdfd.scene.Axis;
import dev.clove.fdfd.scene.SceneException;
import dev.clove.fdfd.scene.SceneFile;
import dev.clove.fdfd.sweep.PortMode;
import dev.clove.fdfd.sweep.Response;
import dev.clove.fdfd.sweep.Simulation;
import dev.clove.fdfd.sweep.Spectrum;
import dev.clove.fdfd.sweep.Sweep;
import dev.clove.fdfd.sweep.SweepMismatchException;
import dev.clove.formats.Plot;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code clove fdfd SCENE.toml}. */
final class SceneRun {
  private final FdfdCommand command;
  private final Report report;
  private final Path folder;
  private final Settings settings;

  SceneRun(FdfdCommand command, Report report) {
    this.command = command;
    this.report = report;
    folder = command.folder(command.output);
    settings = command.settings();
  }

  void run() throws IOException {
    SceneFile file = SceneFile.read(command.input);
    try {
      var simulation = Simulation.of(file.scene());
      try (Solves solves = command.solves(report)) {
        solves.admit(simulation);
        FieldFiles.requireFolder(folder);
        List<String> warnings = new ArrayList<>(simulation.check());
        Plot.obstacle().ifPresent(obstacle -> warnings.add("no pictures are drawn: " + obstacle));
        warnings.forEach(warning -> report.note("warning: " + warning));
        report.field("warnings", warnings);
        if (command.dryRun) {
          describe(simulation, solves);
          draw(simulation);
        } else {
          sweep(simulation, solves);
        }
      }
    } catch (SceneException fault) {
      throw file.locate(fault);
    }
  }

  private void describe(Simulation simulation, Solves solves) {
    List<Integer> cells =
        Stream.of(Axis.values()).map(axis -> simulation.nodes(axis).length).toList();
    long bytes = simulation.bytesNeeded();
    report.line(
        String.format(
            Locale.ROOT,
            "%s cells need %.1f MiB of memory on %s, and %.1f MiB on the host",
            cells.stream().map(String::valueOf).collect(Collectors.joining(" x ")),
            mebibytes(bytes),
            solves.device(),
            mebibytes(simulation.hostBytesNeeded())));
    report.field("cells", cells);
    report.field("memory_bytes", bytes);
    report.field("host_memory_bytes", simulation.hostBytesNeeded());
    double wavelength = simulation.scene().wavelengths().getLast();
    List<Json.Fields> ports = new ArrayList<>();
    for (PortMode mode : simulation.modes(wavelength)) {
      report.line(
          String.format(
              Locale.ROOT,
              "port %s at %s: effective index %.5f%s, %.0f%% TE",
              mode.port().name(),
              Lengths.show(wavelength),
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
      simulation.draw(simulation.scene().wavelengths().getLast(), folder);
    }
  }

  private Sweep open(Simulation simulation) throws IOException {
    try {
      return command.restart
          ? Sweep.restart(folder, simulation, settings)
          : command.extend
              ? Sweep.extend(folder, simulation, settings)
              : Sweep.resume(folder, simulation, settings);
    } catch (SweepMismatchException mismatch) {
      throw Exit.wrong(
          mismatch.getMessage()
              + (mismatch.isExtensible()
                  ? "; --extend keeps its results and adds the new wavelengths"
                  : "")
              + "; --restart deletes its results and starts again");
    }
  }

  private void sweep(Simulation simulation, Solves solves) throws IOException {
    Sweep sweep = open(simulation);
    describe(simulation, solves);
    draw(simulation);
    Set<Double> pending = new HashSet<>(sweep.pending());
    int all = simulation.scene().wavelengths().size();
    if (!sweep.spectrum().responses().isEmpty()) {
      report.note("resuming: %s of %s wavelengths are done".formatted(all - pending.size(), all));
    }
    Queue<Double> unshown = new ArrayDeque<>(simulation.scene().wavelengths());
    Runnable showInOrder =
        () -> {
          while (!unshown.isEmpty() && !pending.contains(unshown.peek())) {
            report.line(line(sweep.spectrum(), unshown.remove()));
          }
        };
    try {
      showInOrder.run();
      solves.solve(
          simulation,
          sweep,
          settings,
          !command.noFields,
          wavelength -> {
            pending.remove(wavelength);
            showInOrder.run();
          });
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
          "the solve did not converge at %s; %s"
              .formatted(
                  sweep.pending().stream().map(Lengths::show).collect(Collectors.joining(", ")),
                  command.noFields
                      ? "with --no-fields a solve starts afresh, and keeps no field to go on from"
                      : "the last fields are kept, and the same command goes on from them"));
    }
  }

  private static String line(Spectrum spectrum, double wavelength) {
    Response response =
        spectrum.responses().stream()
            .filter(each -> each.wavelength() == wavelength)
            .findFirst()
            .orElseThrow();
    var parts = new StringJoiner(", ", Lengths.show(wavelength) + ": ", "");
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
