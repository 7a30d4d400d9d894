package dev.clove.imaging.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A file of OpenCL C. Several files meet in one program, so each gives its functions names of its
 * own. All of them see {@code pixels.cl}, and the macros that {@link Plane} describes.
 */
public record Code(String name, String text) {
  /** Conversions between formats, and other functions that every file may call. */
  public static final Code PIXELS = of(Code.class, "pixels.cl");

  /** The resource beside a class. */
  public static Code of(Class<?> anchor, String name) {
    try (InputStream in = Objects.requireNonNull(anchor.getResourceAsStream(name), name)) {
      return new Code(name, new String(in.readAllBytes(), UTF_8));
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
  }

  /** One of its functions, with the arguments that follow those which the engine passes. */
  public Call call(String function, Object... arguments) {
    return new Call(this, function, List.of(arguments), Map.of());
  }
}
