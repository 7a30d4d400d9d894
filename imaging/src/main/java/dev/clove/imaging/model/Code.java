package dev.clove.imaging.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A file of OpenCL C. Several files meet in one program, so each built-in one gives its functions
 * names of its own, and starts their definitions in the first column. They see {@code pixels.cl},
 * and all files see the macros that {@link Plane} describes.
 *
 * @param builtIn false for a user's file, which is kept apart from the others' names
 */
public record Code(String name, String text, boolean builtIn) {
  /** Conversions between formats, and other functions that every built-in file may call. */
  public static final Code PIXELS = of(Code.class, "pixels.cl");

  /** The resource beside a class. */
  public static Code of(Class<?> anchor, String name) {
    try (InputStream in = Objects.requireNonNull(anchor.getResourceAsStream(name), name)) {
      return new Code(name, new String(in.readAllBytes(), UTF_8), true);
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
  }

  /** One of its functions, with the arguments that follow those which the engine passes. */
  public Call call(String function, Object... arguments) {
    return new Call(this, function, List.of(arguments), Map.of());
  }
}
