package dev.clove.fdfd.scene;

import dev.clove.fdfd.internal.Lengths;
import java.io.Serializable;

/** A stretch of an axis. Its ends may be infinite. */
public record Span(double from, double to) implements Serializable {
  /** The whole axis. */
  public static final Span ALL = new Span(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);

  /** Refuses a span that is empty or runs backwards. */
  public Span {
    if (!(from < to)) {
      throw new SceneException(
          "a range must run from low to high, not from %s to %s"
              .formatted(Lengths.show(from), Lengths.show(to)));
    }
  }

  /** Whether a coordinate lies in it, or on an end. */
  public boolean contains(double coordinate) {
    return from <= coordinate && coordinate <= to;
  }

  /** Such as {@code -500 nm to 500 nm}. */
  @Override
  public String toString() {
    return Lengths.show(from) + " to " + Lengths.show(to);
  }
}
