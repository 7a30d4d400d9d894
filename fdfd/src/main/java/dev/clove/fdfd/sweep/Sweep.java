package dev.clove.fdfd.sweep;

import dev.clove.fdfd.Settings;
import dev.clove.fdfd.scene.Axis;
import dev.clove.fdfd.scene.Scene;
import dev.clove.fdfd.scene.Units;
import dev.clove.formats.HostArray;
import dev.clove.formats.Npy;
import dev.clove.formats.OutputFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A folder of results that grows one wavelength at a time, and that a later run can go on with.
 *
 * {@snippet :
 * Sweep sweep = Sweep.resume(folder, simulation, settings);
 * for (double wavelength : sweep.pending()) {
 *   sweep.keep(simulation.solve(solver, wavelength, settings, sweep.fields(wavelength)));
 * }
 * sweep.spectrum().draw(folder);
 * }
 */
public final class Sweep {
  private final Path folder;
  private final Scene scene;
  private final State state;
  private final Map<Double, Response> responses = new TreeMap<>();

  /** A folder holds a sweep that this one cannot go on with. */
  public static final class Mismatch extends IOException {
    private static final long serialVersionUID = 1;

    Mismatch(String message) {
      super(message);
    }
  }

  private Sweep(Path folder, Scene scene) throws IOException {
    this.folder = folder;
    this.scene = scene;
    state = new State(folder.resolve(Outputs.STATE), scene);
    Simulation.excitations(scene);
    if (Files.exists(folder) && !Files.isDirectory(folder)) {
      throw new IOException(folder + ": is a file, not a folder");
    }
    Files.createDirectories(folder);
    for (String name :
        List.of(
            Outputs.SPECTRUM,
            Outputs.SPECTRUM_PICTURE,
            Outputs.CONVERGENCE,
            Outputs.GEOMETRY,
            Outputs.MODES)) {
      OutputFile.check(folder.resolve(name));
    }
    for (String name : List.of(Outputs.FIELDS, Outputs.GRID, Outputs.STATE)) {
      if (Files.exists(folder.resolve(name)) && !Files.isDirectory(folder.resolve(name))) {
        throw new IOException(folder.resolve(name) + ": is a file, not a folder");
      }
    }
  }

  /**
   * Goes on with the sweep in a folder, or starts one if it holds no result.
   *
   * @throws Mismatch if its scene, material tables, tolerance or iteration limit were different
   */
  public static Sweep resume(Path folder, Simulation simulation, Settings settings)
      throws IOException {
    var sweep = new Sweep(folder, simulation.scene());
    if (!sweep.state.hasResults()) {
      return restart(folder, simulation, settings);
    }
    sweep
        .state
        .read(settings)
        .forEach(response -> sweep.responses.put(response.wavelength(), response));
    sweep.spectrum().write(folder);
    return sweep;
  }

  /** Starts afresh. It deletes the results of earlier sweeps in the folder, and nothing else. */
  public static Sweep restart(Path folder, Simulation simulation, Settings settings)
      throws IOException {
    var sweep = new Sweep(folder, simulation.scene());
    Outputs.clear(folder);
    sweep.state.begin(settings);
    Path grid = Files.createDirectories(folder.resolve(Outputs.GRID));
    for (Axis axis : Axis.values()) {
      double[] nodes = simulation.nodes(axis);
      Npy.write(grid.resolve(axis + ".npy"), HostArray.of(nodes, nodes.length));
    }
    return sweep;
  }

  /** The wavelengths that have no response yet, or one that did not converge. */
  public synchronized List<Double> pending() {
    return scene.wavelengths().stream()
        .filter(
            wavelength ->
                !responses.containsKey(wavelength) || !responses.get(wavelength).converged())
        .toList();
  }

  /** The folder for a wavelength's fields. */
  public Path fields(double wavelength) {
    return folder.resolve(Outputs.FIELDS).resolve(Outputs.name(wavelength));
  }

  /** Stores a response, and writes the spectrum so far. */
  public synchronized void keep(Response response) throws IOException {
    if (!scene.wavelengths().contains(response.wavelength())) {
      throw new IllegalArgumentException(
          Units.show(response.wavelength()) + " is not a wavelength of the scene");
    }
    state.write(new Spectrum(scene, List.of(response)).responses().getFirst());
    responses.put(response.wavelength(), response);
    spectrum().write(folder);
  }

  /** The responses so far, from this run and earlier ones. */
  public synchronized Spectrum spectrum() {
    return new Spectrum(scene, List.copyOf(responses.values()));
  }
}
