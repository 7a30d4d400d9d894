package dev.clove.compiler.source;

/**
 * A place in the source, as a user would be told it: after {@code #line}, and at the use of a
 * macro.
 *
 * @param line counted from 1, or 0 where there is no source
 * @param column counted from 1
 * @param lineText the whole line, for a message to show above a caret
 */
public record Position(String file, int line, int column, String lineText) {
  /** The position of what the compiler adds of its own accord. */
  public static final Position NONE = new Position("<generated>", 0, 0, "");

  @Override
  public String toString() {
    return file + ":" + line + ":" + column;
  }
}
