package dev.clove.compiler.builtin;

import dev.clove.compiler.preprocess.Includes;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.Optional;

/** Reads this package's resources. */
public final class Sources {
  /** Finds a library file beside the one that includes it. */
  public static final Includes INCLUDES =
      (name, includer, _) -> {
        String path = includer.substring(0, includer.lastIndexOf('/') + 1) + name;
        return Optional.of(new Includes.Included(path, read(path)));
      };

  private Sources() {}

  /** The text of a resource, by its path from this package. */
  public static String read(String path) {
    try (InputStream stream = Sources.class.getResourceAsStream(path)) {
      return new String(
          Objects.requireNonNull(stream, path).readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
