package dev.clove.fdfd.scene;

import java.util.Locale;

/** What lies beyond one end of an axis. */
public enum Boundary {
  /** An absorbing layer, added outside the range. Whatever touches the end continues through it. */
  PML,
  /** The other end, with a Bloch phase if the axis has one or a plane wave is oblique. */
  PERIODIC,
  /** An electric wall, or a mirror plane on which E is normal. */
  PEC,
  /** A magnetic wall, or a mirror plane on which E is tangential. */
  PMC;

  /** The name in lower case. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
