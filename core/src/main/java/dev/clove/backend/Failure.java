package dev.clove.backend;

import dev.clove.CloveException;
import dev.clove.DeviceException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/**
 * Why a command failed. Each report gets an exception of its own, so that it has its caller's
 * stack, and so that one from {@code close} can be suppressed by an earlier one.
 */
public final class Failure {
  private final Supplier<CloveException> exception;
  private final AtomicBoolean shown;

  public Failure(Supplier<CloveException> exception) {
    this(exception, new AtomicBoolean());
  }

  private Failure(Supplier<CloveException> exception, AtomicBoolean shown) {
    this.exception = exception;
    this.shown = shown;
  }

  /** The exception to throw at the user, who from then on knows of the failure. */
  public CloveException show() {
    shown.set(true);
    return exception.get();
  }

  boolean wasShown() {
    return shown.get();
  }

  /** The same failure in another queue, which has yet to show it. */
  public Failure inherited() {
    return new Failure(exception);
  }

  /** The failure of work that was dropped because of this one. */
  public Failure dropping(String noun) {
    return new Failure(
        () -> {
          CloveException cause = exception.get();
          return new DeviceException(
              noun + " was dropped after an earlier failure: " + cause.getMessage(), cause);
        },
        shown);
  }
}
