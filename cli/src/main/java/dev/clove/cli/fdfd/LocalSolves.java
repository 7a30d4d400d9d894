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
import dev.clove.fdfd.sweep.Response;
import dev.clove.fdfd.sweep.Simulation;
import dev.clove.fdfd.sweep.Sweep;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/** Solves one after another on a device of this machine. */
final class LocalSolves implements Solves {
  private static final long SMALL_BYTES = 256 << 20;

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
    int together = isSmall(simulation) ? 2 : 1;
    try (var solver = Solver.on(Objects.requireNonNull(device));
        var bar =
            new ResidualBar(
                new Progress("fdfd", report),
                settings.tolerance(),
                pending.size() * simulation.runs());
        var threads = Executors.newFixedThreadPool(together)) {
      Settings watched = settings.withListener(bar);
      Queue<Future<Response>> running = new ArrayDeque<>();
      Iterator<Double> waiting = pending.iterator();
      while (waiting.hasNext() || !running.isEmpty()) {
        while (waiting.hasNext() && running.size() < together) {
          double wavelength = waiting.next();
          running.add(
              threads.submit(
                  () ->
                      fields
                          ? simulation.solve(solver, wavelength, watched, sweep.fields(wavelength))
                          : simulation.solve(solver, wavelength, watched)));
        }
        Response response = await(running.remove());
        sweep.keep(response);
        bar.aside(() -> kept.accept(response.wavelength()));
      }
    }
  }

  /**
   * Whether two wavelengths can be under way. On a small grid, modes, files and pictures take about
   * as long as iterating, so one wavelength does those while the other has the solver.
   */
  private static boolean isSmall(Simulation simulation) {
    return simulation.hostBytesNeeded()
        <= Math.min(SMALL_BYTES, Runtime.getRuntime().maxMemory() / 8);
  }

  private static Response await(Future<Response> solve) throws IOException {
    try {
      return solve.get();
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw Exit.failed("the sweep was interrupted");
    } catch (ExecutionException failed) {
      switch (failed.getCause()) {
        case IOException cause -> throw cause;
        case RuntimeException cause -> throw cause;
        case Error cause -> throw cause;
        case null, default -> throw new IllegalStateException(failed);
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
        var bar = new ResidualBar(new Progress("fdfd", report), job.settings().tolerance(), 1)) {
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
