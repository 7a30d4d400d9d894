package dev.clove.cpu;

import dev.clove.compiler.source.Position;
import java.io.Serial;

/** A kernel did what it may not. The message names the kernel, the position and the cause. */
public final class Fault extends RuntimeException {
  @Serial private static final long serialVersionUID = 1L;

  private final String kernel;
  private final String file;
  private final int line;

  Fault(String kernel, Position position, String cause) {
    super(position + ": kernel '" + kernel + "' " + cause);
    this.kernel = kernel;
    this.file = position.file();
    this.line = position.line();
  }

  public String kernel() {
    return kernel;
  }

  public String file() {
    return file;
  }

  public int line() {
    return line;
  }
}
