package dev.clove.fdfd.scene;

import dev.clove.fdfd.internal.Lengths;

/** What the parts of a scene demand of their values. */
final class Checks {
  private Checks() {}

  static void that(boolean holds, String problem) {
    if (!holds) {
      throw new SceneException(problem);
    }
  }

  static void finite(String what, double value) {
    if (!Double.isFinite(value)) {
      throw new SceneException(what + " must be finite, not " + value);
    }
  }

  static void positive(String what, double length) {
    finite(what, length);
    if (length <= 0) {
      throw new SceneException(what + " must be positive, not " + Lengths.show(length));
    }
  }

  static void name(String name) {
    that(!name.isBlank(), "a name cannot be blank");
    that(
        name.codePoints().noneMatch(Character::isISOControl),
        "a name cannot hold a line break or another control character");
  }
}
