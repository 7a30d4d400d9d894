package dev.clove.fdfd.scene;

import java.io.Serializable;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A scene cannot be simulated as it is. The message says why. */
public final class SceneException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  private final @Nullable Serializable part;

  /** A fault of no one part. */
  public SceneException(String message) {
    this(null, message);
  }

  /**
   * A fault of a port, source, monitor, shape, material or extent, whose line {@link
   * SceneFile#locate} can find.
   */
  public SceneException(@Nullable Serializable part, String message) {
    super(message);
    this.part = part;
  }

  Optional<Serializable> part() {
    return Optional.ofNullable(part);
  }
}
