package dev.clove.stencil;

/** A stencil's text is wrong, or it does not fit the grids that it was given. Nothing has run. */
public final class StencilException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  /** The line of the fault. */
  private final int line;

  /** The column of the fault. */
  private final int column;

  /** The message starts with {@code source:line:column:}, or with the source alone for line 0. */
  public StencilException(String source, int line, int column, String problem) {
    super(source + (line == 0 ? "" : ":" + line + ":" + column) + ": " + problem);
    this.line = line;
    this.column = column;
  }

  /**
   * The line in the text, from 1. It is 0 for a statement built in Java, which is quoted instead.
   */
  public int line() {
    return line;
  }

  /** The column in the text, from 1, or 0. */
  public int column() {
    return column;
  }
}
