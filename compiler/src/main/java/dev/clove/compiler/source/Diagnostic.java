package dev.clove.compiler.source;

import java.util.Locale;

/** One message about the source. */
public record Diagnostic(Severity severity, Position position, String message) {
  /** The most characters of a source line that a message shows. */
  private static final int WINDOW = 160;

  private static final String ELLIPSIS = "...";

  /** How much a message matters. A note explains the error or warning before it. */
  public enum Severity {
    ERROR,
    WARNING,
    NOTE
  }

  /** The message in clang's style, over the source line and a caret, with no final newline. */
  public String render() {
    String place = position.line() == 0 ? position.file() : position.toString();
    String heading = place + ": " + severity.name().toLowerCase(Locale.ROOT) + ": " + message;
    return position.lineText().isBlank() ? heading : heading + "\n" + excerpt();
  }

  private String excerpt() {
    String line = position.lineText();
    int caret = Math.clamp(position.column() - 1L, 0, line.length());
    int start = Math.clamp(caret - WINDOW / 2L, 0, Math.max(0, line.length() - WINDOW));
    int end = Math.min(line.length(), start + WINDOW);
    String before = (start > 0 ? ELLIPSIS : "") + line.substring(start, caret);
    String after = line.substring(caret, end) + (end < line.length() ? ELLIPSIS : "");
    StringBuilder out = new StringBuilder();
    (before + after)
        .codePoints()
        .forEach(c -> out.appendCodePoint(c != '\t' && Character.isISOControl(c) ? ' ' : c));
    out.append('\n');
    // Repeating the line's tabs puts the caret right whatever their width.
    before.codePoints().forEach(c -> out.append(c == '\t' ? '\t' : ' '));
    return out.append('^').toString();
  }
}
