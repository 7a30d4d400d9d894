package dev.clove.fdfd.scene;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** An axis of space. */
public enum Axis {
  /** The first. */
  X,
  /** The second. */
  Y,
  /** The third. */
  Z;

  /** The two other axes, in the order x, y, z. */
  public List<Axis> others() {
    return Stream.of(values()).filter(axis -> axis != this).toList();
  }

  /** {@code x}, {@code y} or {@code z}. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
