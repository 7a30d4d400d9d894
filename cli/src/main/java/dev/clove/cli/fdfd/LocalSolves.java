package dev.clove.cli.fdfd;

import dev.clove.Device;
import dev.clove.DeviceChoice;
import dev.clove.DeviceException;
import dev.clove.cli.shell.DeviceOption;
import dev.clove.cli.shell.Exit;
import dev.clove.cli.shell.Progress;
import dev.clove.cli.shell.Report;
import dev.clove.fdfd.ArrayFolder;
import dev.clove.fdfd.Convergence;
import dev.clove.fdfd.Settings;
import dev.clove.fdfd.Solver;
import dev.clove.fdfd.sweep.Simulation;
import dev.clove.fdfd.sweep.Sweep;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/** Solves one after another on a device of this machine. */
final class LocalSolves implements Solves {

  private final DeviceOption option;
  private final Report report;
  private @Nullable Device device;

  LocalSolves(DeviceOption option, Report report) {
    this.option = option;
    this.report = report;
  }

  /** Opens a device with so much memory, or else any, which is then refused by name. */
  private Device open(long bytes) {
    DeviceChoice choice = option.choice(report).needingDoubles();
    try {
      device = DeviceOption.open(choice.needingMemory(bytes), report);
    } catch (Exit _) {
      device = DeviceOption.open(choice, report);
    }
    return device;
  }

  @Override
  public void admit(Simulation simulation) {
    try {
      simulation.requireMemory(open(simulation.bytesNeeded()).info());
    } catch (DeviceException tooSmall) {
      throw Exit.wrong(String.valueOf(tooSmall.getMessage()));
    }
  }

  @Override
  public String device() {
    return Objects.requireNonNull(device).info().id();
  }

  @Override
  public void solve(
      Simulation simulation, Sweep sweep, Settings settings, boolean fields, DoubleConsumer kept)
      throws IOException {
    List<Double> pending = sweep.pending();
    int solves = pending.size() * simulation.runs();
    try (var solver = Solver.on(Objects.requireNonNull(device));
        var progress = new Progress("fdfd", report)) {
      Settings watched =
          settings.withListener(new ResidualBar(progress, settings.tolerance(), solves));
      for (double wavelength : pending) {
        sweep.keep(
            fields
                ? simulation.solve(solver, wavelength, watched, sweep.fields(wavelength))
                : simulation.solve(solver, wavelength, watched));
        progress.wipe();
        kept.accept(wavelength);
      }
    }
  }

  @Override
  public Convergence solve(ArrayJob job, Path folder) throws IOException {
    var arrays = ArrayFolder.of(Path.of(job.arrays()));
    Device chosen = open(Solver.bytesNeeded(arrays.grid(), arrays.isMagnetic()));
    try {
      job.requireMemory(Path::of, chosen.info());
    } catch (DeviceException tooSmall) {
      throw Exit.wrong(String.valueOf(tooSmall.getMessage()));
    }
    try (var solver = Solver.on(chosen);
        var progress = new Progress("fdfd", report)) {
      var bar = new ResidualBar(progress, job.settings().tolerance(), 1);
      return job.run(Path::of, solver, bar, warning -> report.note("warning: " + warning), folder);
    }
  }

  @Override
  public void close() {
    if (device != null) {
      device.close();
    }
  }
}
