package dev.clove.fdfd.sweep;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.clove.fdfd.scene.Monitor;
import dev.clove.fdfd.scene.Port;
import dev.clove.fdfd.scene.Scene;
import dev.clove.fdfd.scene.Source;
import dev.clove.fdfd.scene.Units;
import dev.clove.formats.LinePlot;
import dev.clove.formats.Plot;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The responses of a scene, at some or all of its wavelengths.
 *
 * @param responses in order of rising wavelength
 */
public record Spectrum(Scene scene, List<Response> responses) {
  private static final int MOST_HISTORIES = 7;
  private static final int MOST_POINTS = 1500;

  /** Sorts the responses, which may come in any order. */
  public Spectrum {
    responses =
        responses.stream().sorted(Comparator.comparingDouble(Response::wavelength)).toList();
    List<String> expected =
        Simulation.excitations(scene).stream()
            .map(excited -> excited.map(Port::name).orElse(""))
            .toList();
    for (Response response : responses) {
      if (!response.runs().stream().map(Response.Run::excited).toList().equals(expected)) {
        throw new IllegalArgumentException(
            "the response at " + Units.show(response.wavelength()) + " is of another scene");
      }
    }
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
    Outputs.write(folder.resolve(Outputs.SPECTRUM), csv());
    if (!scene.ports().isEmpty() && scene.ports().stream().allMatch(Port::isExcited)) {
      Path file = folder.resolve("sparams.s" + scene.ports().size() + "p");
      if (converged().responses.isEmpty()) {
        Files.deleteIfExists(file);
      } else {
        Outputs.write(file, Touchstone.of(scene.ports(), converged().responses));
      }
    }
  }

  /** Draws {@code spectrum.png}, of the wavelengths that converged, and {@code convergence.png}. */
  public void draw(Path folder) throws IOException {
    Files.createDirectories(folder);
    Spectrum sound = converged();
    double[] wavelengths = sound.responses.stream().mapToDouble(Response::wavelength).toArray();
    int missing = responses.size() - wavelengths.length;
    var linear =
        new LinePlot(
            "Spectrum" + (missing == 0 ? "" : " (" + missing + " unconverged left out)"),
            "wavelength (nm)",
            quantity());
    var decibels = new LinePlot("", "wavelength (nm)", quantity() + " in dB");
    sound
        .columns()
        .forEach(
            (name, powers) -> {
              linear.add(name, wavelengths, powers);
              decibels.add(
                  name,
                  wavelengths,
                  Arrays.stream(powers).map(power -> 10 * Math.log10(power)).toArray());
            });
    if (!columns().isEmpty()) {
      Plot.write(
          folder.resolve(Outputs.SPECTRUM_PICTURE),
          1,
          scene.ports().isEmpty() ? List.of(linear) : List.of(linear, decibels));
    }
    histories().write(folder.resolve(Outputs.CONVERGENCE));
  }

  private String quantity() {
    boolean boxed =
        scene.sources().stream()
            .anyMatch(source -> source instanceof Source.PlaneWave wave && wave.isBoxed());
    return !boxed || scene.grid().size() == 1
        ? "power"
        : scene.grid().size() == 3 ? "cross-section (nm²)" : "cross-section (nm)";
  }

  /**
   * A few wavelengths across the sweep, each by its worst run; first those that did not converge.
   */
  private LinePlot histories() {
    var plot = new LinePlot("Convergence", "iteration", "relative residual").logarithmic();
    int count = Math.min(MOST_HISTORIES, responses.size());
    Stream<Response> spread =
        IntStream.range(0, count)
            .mapToObj(i -> responses.get(i * (responses.size() - 1) / Math.max(1, count - 1)));
    Stream.concat(responses.stream().filter(response -> !response.converged()), spread)
        .distinct()
        .limit(MOST_HISTORIES)
        .forEach(
            response -> {
              double[] history = response.convergence().history();
              int points = Math.min(MOST_POINTS, history.length);
              double[] iterations =
                  IntStream.range(0, points)
                      .mapToDouble(
                          i -> Math.round(i * (history.length - 1.0) / Math.max(1, points - 1)))
                      .toArray();
              plot.add(
                  Outputs.name(response.wavelength())
                      + " nm"
                      + (response.converged() ? "" : ", not converged"),
                  iterations,
                  Arrays.stream(iterations).map(i -> history[(int) i]).toArray());
            });
    return plot;
  }

  private Spectrum converged() {
    return new Spectrum(scene, responses.stream().filter(Response::converged).toList());
  }

  private String csv() throws IOException {
    var text = new StringWriter();
    Map<String, double[]> columns = columns();
    try (CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(text)) {
      // A spreadsheet would run a heading that starts like a formula.
      csv.writeRecord(
          Stream.concat(
                  Stream.of("wavelength_nm", "converged"),
                  columns.keySet().stream()
                      .map(name -> name.matches("(?s)\\s*[-=+@].*") ? "'" + name : name))
              .toList());
      for (int i = 0; i < responses.size(); i++) {
        var row =
            csv.writeRecord()
                .writeField(Outputs.name(responses.get(i).wavelength()))
                .writeField(Boolean.toString(responses.get(i).converged()));
        for (double[] powers : columns.values()) {
          row.writeField(String.format(Locale.ROOT, "%.9g", powers[i]));
        }
        row.endRecord();
      }
    }
    return text.toString();
  }
}
