package dev.clove.fdfd.sweep;

import dev.clove.fdfd.Settings;
import dev.clove.fdfd.internal.FieldFiles;
import dev.clove.fdfd.internal.Lengths;
import dev.clove.fdfd.scene.Axis;
import dev.clove.fdfd.scene.Scene;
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
 * A folder of results that grows one wavelength at a time, and that a later run can go on with. It
 * is thread-safe, but only one sweep may use a folder at a time.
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

  private Sweep(Path folder, Scene scene) throws IOException {
    this.folder = folder;
    this.scene = scene;
    state = new State(folder);
    Simulation.excitations(scene);
    FieldFiles.requireFolder(folder);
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
      FieldFiles.requireFolder(folder.resolve(name));
    }
  }

  /**
   * Goes on with the sweep in a folder, or starts one if it holds no result.
   *
   * @throws SweepMismatchException if its scene, material tables, tolerance or iteration limit were
   *     different
   */
  public static Sweep resume(Path folder, Simulation simulation, Settings settings)
      throws IOException {
    return open(folder, simulation, settings, false);
  }

  /**
   * The same, for a scene that has gained wavelengths since. Only the new ones are pending.
   *
   * @throws SweepMismatchException also if the scene has lost a wavelength that was solved
   */
  public static Sweep extend(Path folder, Simulation simulation, Settings settings)
      throws IOException {
    return open(folder, simulation, settings, true);
  }

  private static Sweep open(
      Path folder, Simulation simulation, Settings settings, boolean extending) throws IOException {
    var sweep = new Sweep(folder, simulation.scene());
    if (!sweep.state.hasResults()) {
      return restart(folder, simulation, settings);
    }
    sweep
        .state
        .resume(sweep.scene, settings, extending)
        .forEach(response -> sweep.responses.put(response.wavelength(), response));
    sweep.spectrum().write(folder);
    return sweep;
  }

  /** Starts afresh. It deletes the results of earlier sweeps in the folder, and nothing else. */
  public static Sweep restart(Path folder, Simulation simulation, Settings settings)
      throws IOException {
    var sweep = new Sweep(folder, simulation.scene());
    Outputs.clear(folder);
    sweep.state.begin(sweep.scene, settings);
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

  /**
   * Stores a response in place of any earlier one, and writes the spectrum so far.
   *
   * @throws IllegalArgumentException if it is not of this scene, at one of its wavelengths
   */
  public synchronized void keep(Response response) throws IOException {
    if (!scene.wavelengths().contains(response.wavelength())) {
      throw new IllegalArgumentException(
          Lengths.show(response.wavelength()) + " is not a wavelength of the scene");
    }
    Spectrum.requireFit(scene, List.of(response));
    state.write(scene, response);
    responses.put(response.wavelength(), response);
    spectrum().write(folder);
  }

  /** The responses so far, from this run and earlier ones. */
  public synchronized Spectrum spectrum() {
    return new Spectrum(scene, List.copyOf(responses.values()));
  }
}
