package dev.clove.fdfd.sweep;

import dev.clove.DeviceException;
import dev.clove.DeviceInfo;
import dev.clove.fdfd.Complex;
import dev.clove.fdfd.Settings;
import dev.clove.fdfd.Solution;
import dev.clove.fdfd.Solver;
import dev.clove.fdfd.YeeGrid;
import dev.clove.fdfd.internal.FieldFiles;
import dev.clove.fdfd.internal.Lengths;
import dev.clove.fdfd.scene.Axis;
import dev.clove.fdfd.scene.Monitor;
import dev.clove.fdfd.scene.Port;
import dev.clove.fdfd.scene.Scene;
import dev.clove.fdfd.scene.SceneException;
import dev.clove.fdfd.yee.Experiment;
import dev.clove.fdfd.yee.Field;
import dev.clove.fdfd.yee.Layout;
import dev.clove.fdfd.yee.Medium;
import dev.clove.fdfd.yee.Raster;
import dev.clove.fdfd.yee.Ruler;
import dev.clove.fdfd.yee.Warnings;
import dev.clove.formats.FormatException;
import dev.clove.formats.HostArray;
import dev.clove.formats.Npy;
import dev.clove.formats.Plot;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A scene on its grid, ready to solve at any of its wavelengths. Making one is quick; the materials
 * are averaged once, when first needed. It is thread-safe: threads that share a solver take turns
 * at it, and meanwhile find their modes and write their fields.
 *
 * {@snippet :
 * var simulation = Simulation.of(scene);
 * try (var device = Device.open(); var solver = Solver.on(device)) {
 *   double transmission = simulation.solve(solver, 1550, Settings.standard()).power("out");
 * }
 * }
 */
public final class Simulation {

  private final Layout layout;
  private final Footprint footprint;
  private final Views views;
  private @Nullable Raster raster;
  private @Nullable Experiment latest;

  private Simulation(Scene scene) {
    layout = new Layout(scene);
    views = new Views(scene, layout.mesh());
    footprint = new Footprint(layout);
  }

  /**
   * Lays out the grid.
   *
   * @throws SceneException if a port, source or monitor does not fit the cells
   */
  public static Simulation of(Scene scene) {
    return new Simulation(scene);
  }

  /** The scene. */
  public Scene scene() {
    return layout.scene();
  }

  /** A grid with the shape of the fields' arrays, but not their widths. */
  YeeGrid grid() {
    return footprint.grid();
  }

  /** The most bytes that a solve takes on any device. */
  public long bytesNeeded() {
    return footprint.onDevice();
  }

  /** The bytes that a solve takes on the host, beside those on the device. */
  public long hostBytesNeeded() {
    return footprint.onHost();
  }

  /**
   * Makes the check that a solve starts with, before anything of the grid's size exists.
   *
   * @throws DeviceException naming the memory needed, if the device or the host has less
   * @throws IllegalArgumentException likewise, if the Java heap has less
   */
  public void requireMemory(DeviceInfo device) {
    footprint.require(device);
  }

  /** The coordinate of each cell's low side along an axis of the fields' arrays, PMLs included. */
  public double[] nodes(Axis axis) {
    Ruler ruler = layout.mesh().ruler(axis.ordinal());
    return ruler.isFlat()
        ? new double[] {0}
        : IntStream.range(0, ruler.count()).mapToDouble(ruler::node).toArray();
  }

  /**
   * Checks the sources and the ports' modes at the longest wavelength, where a mode is cut off
   * first.
   *
   * @return warnings, such as that the grid is too coarse
   * @throws SceneException for what would stop a solve
   */
  public List<String> check() {
    List<String> warnings = new ArrayList<>(Warnings.of(layout));
    Experiment experiment = experiment(scene().wavelengths().getLast());
    experiment.checkSources();
    experiment.ports().forEach(port -> warnings.addAll(port.warnings()));
    return warnings;
  }

  /**
   * The ports' modes at a wavelength, in the order of the ports.
   *
   * @throws SceneException if a port's mode is not guided there
   */
  public List<PortMode> modes(double wavelength) {
    return experiment(wavelength).ports().stream()
        .map(
            waves ->
                new PortMode(
                    waves.port(),
                    waves.effectiveIndex().re(),
                    0 - waves.effectiveIndex().im(),
                    waves.teShare()))
        .toList();
  }

  /** Draws {@code geometry.png} in a folder, and {@code modes.png} if any port has a profile. */
  public void draw(double wavelength, Path folder) throws IOException {
    Experiment experiment = experiment(wavelength);
    Files.createDirectories(folder);
    GeometryPicture.draw(views, experiment.medium(), folder.resolve(Outputs.GEOMETRY));
    ModesPicture.draw(views, experiment, folder.resolve(Outputs.MODES));
  }

  /** The solves of each wavelength: one if there are sources, and one for each excited port. */
  public int runs() {
    return excitations(scene()).size();
  }

  /**
   * Solves one wavelength, once for the sources and once for each excited port. It need not be one
   * of the scene's. A solve that stops short does not throw: look at {@link Response#converged}.
   *
   * @throws SceneException if nothing lights the scene, or a port's mode is not guided
   */
  public Response solve(Solver solver, double wavelength, Settings settings) {
    Experiment experiment = admitted(solver, wavelength, settings);
    List<Response.Run> runs = new ArrayList<>();
    for (Optional<Port> excited : excitations(scene())) {
      try (var arena = Arena.ofShared()) {
        runs.add(measure(experiment, excited, solve(solver, experiment, excited, settings, arena)));
      }
    }
    return new Response(wavelength, runs);
  }

  /**
   * The same, and keeps the fields in {@code folder}: {@code E.npy}, {@code H.npy} and, where there
   * are fonts, {@code field.png}. Several runs get the folders {@code sources}, {@code port1} and
   * so on. A field that is already there is where its solve starts.
   */
  public Response solve(Solver solver, double wavelength, Settings settings, Path folder)
      throws IOException {
    Experiment experiment = admitted(solver, wavelength, settings);
    List<Response.Run> runs = new ArrayList<>();
    for (Optional<Port> excited : excitations(scene())) {
      Path own = Outputs.fieldsOfRun(folder, scene(), excited);
      FieldFiles.prepare(own);
      try (var arena = Arena.ofShared()) {
        Settings resumed = earlier(own, arena).map(settings::withGuess).orElse(settings);
        Solution solution = solve(solver, experiment, excited, resumed, arena);
        solution.write(own);
        if (Plot.obstacle().isEmpty()) {
          String title =
              Lengths.show(wavelength)
                  + excited.map(port -> ", from " + port.name()).orElse("")
                  + (solution.convergence().converged() ? "" : ", NOT CONVERGED");
          FieldPicture.draw(
              views, experiment.field(solution.e()), title, own.resolve(Outputs.FIELD));
        }
        runs.add(measure(experiment, excited, solution));
      }
    }
    return new Response(wavelength, runs);
  }

  /** What drives each run: a port, or else the sources. */
  static List<Optional<Port>> excitations(Scene scene) {
    List<Optional<Port>> all =
        Stream.concat(
                scene.sources().stream().limit(1).map(_ -> Optional.<Port>empty()),
                scene.ports().stream().filter(Port::isExcited).map(Optional::of))
            .toList();
    if (all.isEmpty()) {
      throw new SceneException(
          "nothing lights the scene; add a source, or give a port excite = true");
    }
    return all;
  }

  private Experiment admitted(Solver solver, double wavelength, Settings settings) {
    if (settings.adjoint()) {
      throw new IllegalArgumentException("a scene's monitors cannot read an adjoint solve");
    }
    requireMemory(solver.device().info());
    return experiment(wavelength);
  }

  private Optional<HostArray> earlier(Path folder, Arena arena) throws IOException {
    try {
      HostArray field = Npy.read(folder.resolve(FieldFiles.ELECTRIC), arena);
      return Arrays.equals(field.shape(), grid().shape())
              && LongStream.range(0, field.length()).allMatch(i -> Complex.at(field, i).isFinite())
          ? Optional.of(field)
          : Optional.empty();
    } catch (NoSuchFileException | FormatException _) {
      return Optional.empty();
    }
  }

  private static Solution solve(
      Solver solver,
      Experiment experiment,
      Optional<Port> excited,
      Settings settings,
      Arena fields) {

    try (var arena = Arena.ofShared()) {
      return solver.solve(experiment.problem(excited, arena), settings, fields);
    }
  }

  private Response.Run measure(Experiment experiment, Optional<Port> excited, Solution solution) {
    Field field = experiment.field(solution.e());
    return new Response.Run(
        excited.map(Port::name).orElse(""),
        solution.convergence(),
        experiment.amplitudes(field, excited),
        scene().monitors().stream()
            .collect(Collectors.toMap(Monitor::name, monitor -> experiment.power(field, monitor))));
  }

  private synchronized Experiment experiment(double wavelength) {
    if (!(wavelength > 0 && Double.isFinite(wavelength))) {
      throw new IllegalArgumentException("a wavelength must be positive, not " + wavelength);
    }
    if (raster == null) {
      footprint.requireHeap();
      raster = new Raster(scene(), layout.mesh());
    }
    if (latest == null || latest.medium().wavelength() != wavelength) {
      latest = new Experiment(layout, new Medium(raster, wavelength));
    }
    return latest;
  }
}
