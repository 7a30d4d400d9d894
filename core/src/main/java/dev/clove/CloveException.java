package dev.clove;

import java.io.Serial;

/** A build, a kernel or a device failed. */
public abstract sealed class CloveException extends RuntimeException
    permits BuildException, CancelledException, DeviceException, KernelException {
  @Serial private static final long serialVersionUID = 1L;

  CloveException(String message) {
    super(message);
  }
}
