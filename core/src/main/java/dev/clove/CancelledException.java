package dev.clove;

import java.io.Serial;

/** A command was cancelled. What it had written by then stays in its buffers. */
public final class CancelledException extends CloveException {
  @Serial private static final long serialVersionUID = 1L;

  /** A cancellation with this message. */
  public CancelledException(String message) {
    super(message);
  }
}
