package dev.clove.stencil.model;

import java.io.Serializable;
import java.util.List;

/** The conditions at the two ends of an axis, which have equally many ghost cells. */
public record Ends(Condition low, Condition high) implements Serializable {
  public Ends {
    if ((low.kind() == Condition.Kind.PERIODIC) != (high.kind() == Condition.Kind.PERIODIC)) {
      throw new IllegalArgumentException("an axis is periodic at both ends, or at neither");
    }
    if (low.width() != high.width() && low.width() > 0 && high.width() > 0) {
      throw new IllegalArgumentException(
          "both ends of an axis have one width, not %s and %s"
              .formatted(low.width(), high.width()));
    }
  }

  public static Ends both(Condition condition) {
    return new Ends(condition, condition);
  }

  /** The width that either end states, or 0. */
  public int width() {
    return Math.max(low.width(), high.width());
  }

  /** See {@link Term#withIndices}. */
  public Ends withIndices(List<String> indices) {
    return new Ends(low.withIndices(indices), high.withIndices(indices));
  }
}
