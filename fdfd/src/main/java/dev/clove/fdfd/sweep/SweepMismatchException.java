package dev.clove.fdfd.sweep;

import java.io.IOException;

/**
 * A folder holds a sweep that cannot be gone on with: it is of another scene, other settings or a
 * later release, or it is damaged. Nothing in the folder has been changed.
 */
public final class SweepMismatchException extends IOException {
  private static final long serialVersionUID = 1;

  private final boolean extensible;

  SweepMismatchException(String message, boolean extensible) {
    super(message);
    this.extensible = extensible;
  }

  /** Whether only the wavelengths differ, so that {@link Sweep#extend} would go on with it. */
  public boolean isExtensible() {
    return extensible;
  }
}
