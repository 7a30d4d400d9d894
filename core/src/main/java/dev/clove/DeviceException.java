package dev.clove;

import java.io.Serial;

/** A device is missing, is out of memory, or could not do what it was asked. */
public final class DeviceException extends CloveException {
  @Serial private static final long serialVersionUID = 1L;

  /** A failure with this message. */
  public DeviceException(String message) {
    super(message);
  }

  /** A failure with this message and cause. */
  public DeviceException(String message, Throwable cause) {
    super(message);
    initCause(cause);
  }
}
