package dev.clove.imaging.model;

import dev.clove.imaging.Region;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;

/**
 * The settings of one use of an operation.
 *
 * @param given values or their text, by the names of properties
 * @param gpu whether the planes are built for a GPU. It may change how they are computed, but not
 *     their bounds or pixels.
 * @param source the bounds of the source that the operation's input starts from
 * @param files opens a picture, once for the whole graph
 */
public record Values(
    Map<String, ?> given, boolean gpu, Region source, Function<Path, Plane> files) {
  public <T> T get(Property<T> property) {
    Object value = given.get(property.name());
    return value == null ? property.standard() : property.read(value);
  }

  /** Settings for another operation, of which this one is made. */
  public Values forPart(Map<String, ?> settings) {
    return new Values(settings, gpu, source, files);
  }
}
