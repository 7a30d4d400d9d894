package dev.clove.compiler.preprocess;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds the text that an {@code #include} names. */
@FunctionalInterface
public interface Includes {
  /** Finds nothing. */
  Includes NONE = (_, _, _) -> Optional.empty();

  /** The most bytes of a file, and the most characters of a source with all that it includes. */
  int SIZE_LIMIT = 1 << 25;

  /** A text, and the name that messages and its own includes know it by. */
  record Included(String name, String text) {}

  /**
   * Looks for {@code name}, as written between the quotes or the angle brackets.
   *
   * @throws UncheckedIOException if it is there but cannot be read
   */
  Optional<Included> find(String name, String includerName, boolean angled);

  /** Searches these folders in order, after the includer's own if the name is in quotes. */
  static Includes files(List<Path> directories) {
    List<File> folders = directories.stream().map(Path::toFile).toList();
    return (name, includerName, angled) -> {
      File file = new File(name);
      if (file.isAbsolute()) {
        return read(file);
      }
      List<File> candidates = new ArrayList<>();
      if (!angled) {
        candidates.add(new File(new File(includerName).getParentFile(), name));
      }
      for (File folder : folders) {
        candidates.add(new File(folder.getPath().isEmpty() ? null : folder, name));
      }
      return candidates.stream().filter(File::isFile).findFirst().flatMap(Includes::read);
    };
  }

  /** Searches here, and then in {@code fallback}. */
  default Includes or(Includes fallback) {
    return (name, includerName, angled) ->
        find(name, includerName, angled).or(() -> fallback.find(name, includerName, angled));
  }

  /** The UTF-8 text of a source file. */
  static String text(InputStream file) throws IOException {
    byte[] bytes = file.readNBytes(SIZE_LIMIT + 1);
    if (bytes.length > SIZE_LIMIT) {
      throw new IOException("it is larger than the limit of " + SIZE_LIMIT + " bytes");
    }
    return new String(bytes, UTF_8);
  }

  private static Optional<Included> read(File file) {
    if (!file.isFile()) {
      return Optional.empty();
    }
    try (InputStream stream = Files.newInputStream(file.toPath())) {
      return Optional.of(new Included(file.getPath(), text(stream)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
