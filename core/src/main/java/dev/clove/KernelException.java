package dev.clove;

import java.io.Serial;

/** A running kernel did what it may not, such as reach outside a buffer. */
public sealed class KernelException extends CloveException permits CheckException {
  @Serial private static final long serialVersionUID = 1L;

  private final String kernel;
  private final String file;
  private final int line;

  /** A fault of this kernel at this place in its source. */
  public KernelException(String message, String kernel, String file, int line) {
    super(message);
    this.kernel = kernel;
    this.file = file;
    this.line = line;
  }

  /** The kernel's name. */
  public String kernel() {
    return kernel;
  }

  /** The name of the source that holds the faulty operation. */
  public String file() {
    return file;
  }

  /** The line of the faulty operation, counted from 1, or 0 if it is not known. */
  public int line() {
    return line;
  }
}
