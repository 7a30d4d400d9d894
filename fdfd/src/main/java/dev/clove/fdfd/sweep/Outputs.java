package dev.clove.fdfd.sweep;

import dev.clove.fdfd.scene.Port;
import dev.clove.fdfd.scene.Scene;
import dev.clove.formats.OutputFile;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The names in a folder of results. */
final class Outputs {
  static final String SPECTRUM = "spectrum.csv";
  static final String SPECTRUM_PICTURE = "spectrum.png";
  static final String CONVERGENCE = "convergence.png";
  static final String GEOMETRY = "geometry.png";
  static final String MODES = "modes.png";
  static final String FIELDS = "fields";
  static final String FIELD = "field.png";

  static final String GRID = "grid";
  static final String STATE = "state";

  /** The path, from the folder, of every file that a sweep can write. */
  private static final Pattern OWN =
      Pattern.compile(
          "spectrum\\.(csv|png)|(convergence|geometry|modes)\\.png|sparams\\.s\\d+p|grid/[xyz]\\.npy|state/([\\d.]+\\.toml|[\\d.]+-\\d+\\.npy)"
              + "|fields/[\\d.]+(/sources|/port\\d+)?/(E\\.npy|H\\.npy|NOT_CONVERGED\\.txt|field\\.png)");

  private Outputs() {}

  /** The shortest decimal that is this number of nanometres, such as 1550 or 632.8. */
  static String name(double wavelength) {
    return BigDecimal.valueOf(wavelength).stripTrailingZeros().toPlainString();
  }

  static Path fieldsOfRun(Path folder, Scene scene, Optional<Port> excited) {
    return Simulation.excitations(scene).size() == 1
        ? folder
        : folder.resolve(
            excited.map(port -> "port" + (scene.ports().indexOf(port) + 1)).orElse("sources"));
  }

  static void write(Path file, CharSequence text) throws IOException {
    OutputFile.write(file, out -> out.write(text.toString().getBytes(StandardCharsets.UTF_8)));
  }

  /**
   * Deletes what earlier sweeps wrote, and the folders that this leaves empty, but nothing else.
   */
  static void clear(Path folder) throws IOException {
    // The record goes first, so that an interrupted restart leaves no result without its fields.
    if (Files.isDirectory(folder.resolve(STATE))) {
      clear(folder.resolve(STATE), STATE + "/");
    }
    clear(folder, "");
  }

  private static void clear(Path folder, String prefix) throws IOException {
    for (Path path : list(folder)) {
      String name = prefix + path.getFileName();
      if (Files.isDirectory(path)
          && name.matches("state|grid|fields(/[\\d.]+(/sources|/port\\d+)?)?")) {
        clear(path, name + "/");
        if (list(path).isEmpty() && !Files.isSymbolicLink(path)) {
          Files.delete(path);
        }
      } else if (Files.isRegularFile(path) && OWN.matcher(name).matches()) {
        Files.delete(path);
      }
    }
  }

  private static List<Path> list(Path folder) throws IOException {
    try (Stream<Path> paths = Files.list(folder)) {
      return paths.toList();
    }
  }
}
