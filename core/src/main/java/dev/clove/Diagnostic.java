package dev.clove;

import dev.clove.compiler.source.Position;
import java.io.Serializable;

/**
 * What a compiler says about a place in the source.
 *
 * @param file the name of the source or header
 * @param line counted from 1, or 0 if the message is about no one line
 * @param column counted from 1, or 0 if it is not known
 * @param lineText the line of source, or empty if it is not known
 */
public record Diagnostic(
    Severity severity, String file, int line, int column, String message, String lineText)
    implements Serializable {
  /** How grave a diagnostic is. */
  public enum Severity {
    /** The source cannot be built. */
    ERROR,
    /** The source builds, but may not do what was meant. */
    WARNING,
    /** More about the diagnostic before it. */
    NOTE
  }

  /** The diagnostic as clang prints one: place, severity, message, source line and caret. */
  @Override
  public String toString() {
    return new dev.clove.compiler.source.Diagnostic(
            dev.clove.compiler.source.Diagnostic.Severity.valueOf(severity.name()),
            new Position(file, line, column, lineText),
            message)
        .render();
  }
}
