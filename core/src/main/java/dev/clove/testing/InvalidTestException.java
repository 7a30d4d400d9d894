package dev.clove.testing;

/** A test file breaks the format. */
final class InvalidTestException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int line;

  InvalidTestException(int line, String problem) {
    super(problem);
    this.line = line;
  }

  int line() {
    return line;
  }
}
