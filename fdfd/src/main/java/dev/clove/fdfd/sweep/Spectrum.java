package dev.clove.fdfd.sweep;

import dev.clove.fdfd.internal.Lengths;
import dev.clove.fdfd.scene.Monitor;
import dev.clove.fdfd.scene.Port;
import dev.clove.fdfd.scene.Scene;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The responses of a scene, at some or all of its wavelengths.
 *
 * @param scene what was solved
 * @param responses in order of rising wavelength
 */
public record Spectrum(Scene scene, List<Response> responses) {
  /** Sorts the responses, which may come in any order, and refuses those of another scene. */
  public Spectrum {
    responses =
        responses.stream().sorted(Comparator.comparingDouble(Response::wavelength)).toList();
    requireFit(scene, responses);
  }

  static void requireFit(Scene scene, List<Response> responses) {
    List<String> excited =
        Simulation.excitations(scene).stream()
            .map(port -> port.map(Port::name).orElse(""))
            .toList();
    Set<String> ports = scene.ports().stream().map(Port::name).collect(Collectors.toSet());
    Set<String> monitors = scene.monitors().stream().map(Monitor::name).collect(Collectors.toSet());
    for (Response response : responses) {
      if (!response.runs().stream().map(Response.Run::excited).toList().equals(excited)
          || !response.runs().stream()
              .allMatch(
                  run ->
                      run.amplitudes().keySet().equals(ports)
                          && run.fluxes().keySet().equals(monitors))) {
        throw new IllegalArgumentException(
            "the response at " + Lengths.show(response.wavelength()) + " is of another scene");
      }
    }
  }

  /**
   * Reads the scene and the responses that a {@link Sweep} of this release or an earlier one has
   * kept in a folder. It changes nothing there.
   *
   * @throws SweepMismatchException if the sweep is damaged, or of a later release
   */
  public static Spectrum read(Path folder) throws IOException {
    if (!Files.isDirectory(folder.resolve(Outputs.STATE))) {
      throw new NoSuchFileException(folder.toString(), null, "holds no sweep");
    }
    return new State(folder).read().spectrum();
  }

  /** The wavelength of each response, to go with {@link #columns}. */
  public double[] wavelengths() {
    return responses.stream().mapToDouble(Response::wavelength).toArray();
  }

  /**
   * The power at each port and monitor, a value for each response. With several runs, a column is
   * named like {@code out from in}.
   */
  public Map<String, double[]> columns() {
    List<Optional<Port>> runs = Simulation.excitations(scene);
    List<String> names =
        Stream.concat(
                scene.ports().stream().map(Port::name),
                scene.monitors().stream().map(Monitor::name))
            .toList();
    Map<String, double[]> columns = new LinkedHashMap<>();
    for (int i = 0; i < runs.size(); i++) {
      int run = i;
      for (String name : names) {
        String heading =
            runs.size() == 1
                ? name
                : name + " from " + runs.get(run).map(Port::name).orElse("sources");
        while (columns.containsKey(heading)) {
          heading += "'";
        }
        columns.put(
            heading,
            responses.stream()
                .mapToDouble(response -> response.runs().get(run).power(name))
                .toArray());
      }
    }
    return columns;
  }

  /** Writes {@code spectrum.csv}, and {@code sparams.sNp} if every port was excited. */
  public void write(Path folder) throws IOException {
    Files.createDirectories(folder);
    Outputs.write(folder.resolve(Outputs.SPECTRUM), SpectrumCsv.of(this));
    if (!scene.ports().isEmpty() && scene.ports().stream().allMatch(Port::isExcited)) {
      Path file = folder.resolve("sparams.s" + scene.ports().size() + "p");
      List<Response> sound = converged().responses;
      if (sound.isEmpty()) {
        Files.deleteIfExists(file);
      } else {
        Outputs.write(file, Touchstone.of(scene.ports(), sound));
      }
    }
  }

  /** Draws {@code spectrum.png}, of the wavelengths that converged, and {@code convergence.png}. */
  public void draw(Path folder) throws IOException {
    Files.createDirectories(folder);
    SpectrumPlots.draw(this, folder);
  }

  Spectrum converged() {
    return new Spectrum(scene, responses.stream().filter(Response::converged).toList());
  }
}
