package dev.clove.fdfd.sweep;

import dev.clove.fdfd.Complex;
import dev.clove.fdfd.Convergence;
import dev.clove.fdfd.Settings;
import dev.clove.fdfd.scene.Monitor;
import dev.clove.fdfd.scene.Port;
import dev.clove.fdfd.scene.Scene;
import dev.clove.fdfd.scene.SceneException;
import dev.clove.fdfd.scene.SceneFile;
import dev.clove.formats.FormatException;
import dev.clove.formats.HostArray;
import dev.clove.formats.Npy;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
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

  private final Path results;
  private final Path folder;
  private final Path sceneFile;
  private final Path settingsFile;

  /** All that a folder holds. */
  record Stored(Spectrum spectrum, double tolerance, long maxIterations) {}

  /** The state within a folder of results. */
  State(Path results) {
    this.results = results;
    folder = results.resolve(Outputs.STATE);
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

  void begin(Scene scene, Settings settings) throws IOException {
    Files.createDirectories(folder);
    Outputs.write(sceneFile, SceneFile.format(scene));
    Outputs.write(
        settingsFile,
        "format = %s\ntolerance = %s\nmax_iterations = %s\n"
            .formatted(FORMAT, settings.tolerance(), settings.maxIterations()));
  }

  void write(Scene scene, Response response) throws IOException {
    var text = new StringBuilder("format = " + FORMAT + "\n");
    for (int i = 0; i < response.runs().size(); i++) {
      Response.Run run = response.runs().get(i);
      Convergence convergence = run.convergence();
      double[] history = convergence.history();
      Npy.write(history(response.wavelength(), i), HostArray.of(history, history.length));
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

  /**
   * The stored responses, if they are of this scene and these settings. Both scenes are compared as
   * this release writes them, so the way that another release wrote one does not count.
   */
  List<Response> resume(Scene scene, Settings settings, boolean extending) throws IOException {
    Stored stored = read();
    Scene earlier = stored.spectrum().scene();
    if (!alike(earlier, scene)) {
      throw differs("another scene, or other material tables", false);
    }
    if (stored.tolerance() != settings.tolerance()
        || stored.maxIterations() != settings.maxIterations()) {
      throw differs(
          "a tolerance of %s and at most %s iterations"
              .formatted(stored.tolerance(), stored.maxIterations()),
          false);
    }
    if (!earlier.wavelengths().equals(scene.wavelengths())) {
      Set<Double> wanted = Set.copyOf(scene.wavelengths());
      for (Response response : stored.spectrum().responses()) {
        if (!wanted.contains(response.wavelength())) {
          throw differs(
              "a result at %s nm, which the scene does not have"
                  .formatted(Outputs.name(response.wavelength())),
              false);
        }
      }
      if (!extending) {
        throw differs("other wavelengths", true);
      }
      Outputs.write(sceneFile, SceneFile.format(scene));
    }
    return stored.spectrum().responses();
  }

  /** Whether two scenes are the same but for their wavelengths. */
  private static boolean alike(Scene earlier, Scene scene) {
    try {
      return SceneFile.format(earlier.withWavelengths(scene.wavelengths()))
          .equals(SceneFile.format(scene));
    } catch (SceneException _) {
      return false; // A table of the earlier scene ends short of where this one's goes.
    }
  }

  Stored read() throws IOException {
    try {
      TomlTable settings = parse(settingsFile);
      parse(sceneFile); // So that a later format is not taken for damage.
      Scene scene = SceneFile.read(sceneFile).scene();
      List<Response> responses = new ArrayList<>();
      for (double wavelength : scene.wavelengths()) {
        if (Files.exists(result(wavelength))) {
          responses.add(response(scene, wavelength));
        }
      }
      return new Stored(
          new Spectrum(scene, responses),
          present(settings.getDouble("tolerance")),
          present(settings.getLong("max_iterations")));
    } catch (NoSuchFileException missing) {
      throw damaged(missing.getFile() + " is missing");
    } catch (FormatException
        | CharacterCodingException
        | IllegalArgumentException
        | IndexOutOfBoundsException
        | TomlInvalidTypeException unreadable) {
      throw damaged(String.valueOf(unreadable.getMessage()));
    }
  }

  private SweepMismatchException damaged(String how) {
    return new SweepMismatchException(
        "the sweep in %s is damaged (%s)".formatted(results, how), false);
  }

  private SweepMismatchException differs(String how, boolean extensible) {
    return new SweepMismatchException(results + " holds a sweep with " + how, extensible);
  }

  private TomlTable parse(Path file) throws IOException {
    TomlParseResult parsed = Toml.parse(file);
    if (parsed.hasErrors()) {
      throw new IllegalArgumentException(file + ": " + parsed.errors().getFirst());
    }
    long format = present(parsed.getLong("format"));
    if (format != FORMAT) {
      throw differs("format " + format + ", from a later release of Clove", false);
    }
    return parsed;
  }

  private static <T> T present(@Nullable T value) {
    if (value == null) {
      throw new IllegalArgumentException("a key is missing");
    }
    return value;
  }

  private Response response(Scene scene, double wavelength) throws IOException {
    TomlArray stored = parse(result(wavelength)).getArrayOrEmpty("run");
    List<Response.Run> runs = new ArrayList<>();
    for (Optional<Port> excited : Simulation.excitations(scene)) {
      TomlTable run = stored.getTable(runs.size());
      var convergence =
          Convergence.of(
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
