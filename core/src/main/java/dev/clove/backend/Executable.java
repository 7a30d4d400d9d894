package dev.clove.backend;

import dev.clove.Explanation;
import dev.clove.Range;
import org.jspecify.annotations.Nullable;

/** A kernel that its device's queues can launch. */
public interface Executable {
  Signature signature();

  long maxGroupSize();

  /** How it runs over a range, or over a typical one. */
  Explanation explain(@Nullable Range range);
}
