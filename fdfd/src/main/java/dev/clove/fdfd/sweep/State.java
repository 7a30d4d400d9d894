package dev.clove.fdfd.sweep;

import dev.clove.fdfd.Complex;
import dev.clove.fdfd.Convergence;
import dev.clove.fdfd.Settings;
import dev.clove.fdfd.scene.Monitor;
import dev.clove.fdfd.scene.Port;
import dev.clove.fdfd.scene.Scene;
import dev.clove.fdfd.scene.SceneFile;
import dev.clove.formats.FormatException;
import dev.clove.formats.HostArray;
import dev.clove.formats.Npy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlInvalidTypeException;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlTable;

/**
 * What a sweep needs to go on: its scene, its settings and a file for each solved wavelength. They
 * are TOML with a format version, so that every later release can read them.
 */
final class State {
  private static final int FORMAT = 1;

  private final Path folder;
  private final Path sceneFile;
  private final Path settingsFile;
  private final Scene scene;

  State(Path folder, Scene scene) {
    this.folder = folder;
    this.scene = scene;
    sceneFile = folder.resolve("scene.toml");
    settingsFile = folder.resolve("settings.toml");
  }

  boolean hasResults() throws IOException {
    if (!Files.isDirectory(folder)) {
      return false;
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files.anyMatch(file -> file.getFileName().toString().matches("[\\d.]+\\.toml"));
    }
  }

  void begin(Settings settings) throws IOException {
    Files.createDirectories(folder);
    Outputs.write(sceneFile, SceneFile.format(scene));
    Outputs.write(
        settingsFile,
        "format = %s\ntolerance = %s\nmax_iterations = %s\n"
            .formatted(FORMAT, settings.tolerance(), settings.maxIterations()));
  }

  void write(Response response) throws IOException {
    var text = new StringBuilder("format = " + FORMAT + "\n");
    for (int i = 0; i < response.runs().size(); i++) {
      Response.Run run = response.runs().get(i);
      Convergence convergence = run.convergence();
      Npy.write(
          history(response.wavelength(), i),
          HostArray.of(convergence.history(), convergence.history().length));
      text.append(
          "\n[[run]]\noutcome = \"%s\"\niterations = %s\nresidual = %s\nms_per_iteration = %s\n"
              .formatted(
                  convergence.outcome().name(),
                  convergence.iterations(),
                  number(convergence.residual()),
                  number(convergence.millisPerIteration())));
      text.append("ports = ")
          .append(
              scene.ports().stream()
                  .map(port -> run.amplitude(port.name()))
                  .map(value -> List.of(number(value.re()), number(value.im())))
                  .toList());
      text.append("\nmonitors = ")
          .append(
              scene.monitors().stream().map(monitor -> number(run.power(monitor.name()))).toList())
          .append('\n');
    }
    Outputs.write(result(response.wavelength()), text);
  }

  private static String number(double value) {
    return Double.toString(value).replace("Infinity", "inf").replace("NaN", "nan");
  }

  /** The stored responses, if they are of this scene and these settings. */
  List<Response> read(Settings settings) throws IOException {
    try {
      TomlTable stored = parse(settingsFile);
      if (!SceneFile.format(SceneFile.read(sceneFile).scene()).equals(SceneFile.format(scene))) {
        throw differs("another scene, or other material tables");
      }
      double tolerance = present(stored.getDouble("tolerance"));
      long limit = present(stored.getLong("max_iterations"));
      if (tolerance != settings.tolerance() || limit != settings.maxIterations()) {
        throw differs("a tolerance of %s and at most %s iterations".formatted(tolerance, limit));
      }
      List<Response> responses = new ArrayList<>();
      for (double wavelength : scene.wavelengths()) {
        if (Files.exists(result(wavelength))) {
          responses.add(response(wavelength));
        }
      }
      return responses;
    } catch (NoSuchFileException
        | FormatException
        | IllegalArgumentException
        | IndexOutOfBoundsException
        | TomlInvalidTypeException damaged) {
      throw new Sweep.Mismatch(
          "the sweep in %s is damaged (%s)".formatted(folder, damaged.getMessage()));
    }
  }

  private Sweep.Mismatch differs(String how) {
    return new Sweep.Mismatch(
        Objects.requireNonNullElse(folder.getParent(), ".") + " holds a sweep with " + how);
  }

  private TomlTable parse(Path file) throws IOException {
    TomlParseResult parsed = Toml.parse(file);
    if (parsed.hasErrors()) {
      throw new IllegalArgumentException(file + ": " + parsed.errors().getFirst());
    }
    long format = present(parsed.getLong("format"));
    if (format != FORMAT) {
      throw differs("format " + format + ", from a later release of Clove");
    }
    return parsed;
  }

  private static <T> T present(@Nullable T value) {
    if (value == null) {
      throw new IllegalArgumentException("a key is missing");
    }
    return value;
  }

  private Response response(double wavelength) throws IOException {
    TomlArray stored = parse(result(wavelength)).getArrayOrEmpty("run");
    List<Response.Run> runs = new ArrayList<>();
    for (Optional<Port> excited : Simulation.excitations(scene)) {
      TomlTable run = stored.getTable(runs.size());
      var convergence =
          new Convergence(
              Convergence.Outcome.valueOf(present(run.getString("outcome"))),
              present(run.getLong("iterations")).intValue(),
              present(run.getDouble("residual")),
              Npy.read(history(wavelength, runs.size())).toDoubleArray(),
              present(run.getDouble("ms_per_iteration")));
      Map<String, Complex> amplitudes = new HashMap<>();
      for (Port port : scene.ports()) {
        TomlArray parts = run.getArrayOrEmpty("ports").getArray(amplitudes.size());
        amplitudes.put(port.name(), new Complex(parts.getDouble(0), parts.getDouble(1)));
      }
      Map<String, Double> fluxes = new HashMap<>();
      for (Monitor monitor : scene.monitors()) {
        fluxes.put(monitor.name(), run.getArrayOrEmpty("monitors").getDouble(fluxes.size()));
      }
      runs.add(
          new Response.Run(excited.map(Port::name).orElse(""), convergence, amplitudes, fluxes));
    }
    return new Response(wavelength, runs);
  }

  private Path result(double wavelength) {
    return folder.resolve(Outputs.name(wavelength) + ".toml");
  }

  private Path history(double wavelength, int run) {
    return folder.resolve(Outputs.name(wavelength) + "-" + (run + 1) + ".npy");
  }
}
