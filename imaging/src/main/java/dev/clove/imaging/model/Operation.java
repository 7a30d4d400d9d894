package dev.clove.imaging.model;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A named way to make a plane. An operation has no state, and extends the base of its family. */
public abstract class Operation {
  /** The pads through which it takes pixels. */
  public enum Pads {
    NONE,
    INPUT,
    INPUT_AND_AUX
  }

  private final String name;
  private final String summary;
  private final Pads pads;
  private final List<Property<?>> properties;

  protected Operation(String name, String summary, Pads pads, List<Property<?>> properties) {
    this.name = name;
    this.summary = summary;
    this.pads = pads;
    this.properties = List.copyOf(properties);
  }

  public final String name() {
    return name;
  }

  public final String summary() {
    return summary;
  }

  public final Pads pads() {
    return pads;
  }

  public final List<Property<?>> properties() {
    return properties;
  }

  /** Other names under which GEGL knows it, such as {@code svg:src-over}. */
  public List<String> aliases() {
    return List.of();
  }

  /** The property of a name, in which {@code _} stands for {@code -}. */
  public final Property<?> property(String typed) {
    String wanted = typed.replace('_', '-');
    Optional<Property<?>> found =
        properties.stream().filter(property -> property.name().equals(wanted)).findFirst();
    return found.orElseThrow(
        () ->
            new IllegalArgumentException(
                name
                    + " has no property '"
                    + typed
                    + "'"
                    + Names.suggestion(wanted, properties.stream().map(Property::name).toList())));
  }

  /** The result, which is zero outside its bounds. */
  public final Plane apply(Values values, Plane input, @Nullable Plane aux) {
    Plane result = build(values, input, aux);
    return result.crop(result.bounds());
  }

  /**
   * The result, which may be anything outside its bounds.
   *
   * @throws IllegalArgumentException if the values do not suit each other or the input
   */
  protected abstract Plane build(Values values, Plane input, @Nullable Plane aux);
}
