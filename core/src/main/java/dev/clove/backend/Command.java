package dev.clove.backend;

import dev.clove.Event;
import org.jspecify.annotations.Nullable;

/** Work in a queue. When it is done, so is all before it there. Waiting never throws. */
public interface Command {
  boolean isDone();

  void await();

  /** Whether it was done within this time. */
  boolean await(long nanoseconds);

  /** Starts to end it and all now behind it, and tells whether it could. */
  default boolean cancel() {
    return false;
  }

  /** Why it failed or was dropped, once it is done. */
  @Nullable Failure failure();

  /** Its times, once it is done. */
  Event.Timing timing();
}
