package dev.clove.stencil.model;

import java.io.Serializable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The range of one index. */
public sealed interface Slice extends Serializable {
  /** A whole axis. */
  Slice ALL = new Stated(null, null, 1);

  /** NumPy's {@code start:stop:step}. A negative end counts from the end of the axis. */
  record Stated(@Nullable Long start, @Nullable Long stop, long step) implements Slice {
    @Override
    public String toString() {
      return Objects.toString(start, "")
          + ":"
          + Objects.toString(stop, "")
          + (step == 1 ? "" : ":" + step);
    }
  }

  /** In a reduction, every value of the index at which all reads are inside their grids. */
  record Inferred() implements Slice {}

  /** One place of an axis. */
  static Slice at(long index) {
    return new Stated(index, index == -1 ? null : index + 1, 1);
  }
}
