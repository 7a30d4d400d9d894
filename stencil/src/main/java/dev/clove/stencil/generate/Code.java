package dev.clove.stencil.generate;

import java.util.List;

/** Indented lines of C. */
public final class Code {
  private final StringBuilder text = new StringBuilder();
  private int depth;

  public void line(String line) {
    text.append(line.isEmpty() ? "" : "  ".repeat(depth)).append(line).append('\n');
  }

  /** Anything but printable ASCII is escaped, since compilers differ in what they accept. */
  public void comment(String words) {
    var plain = new StringBuilder("// ");
    words
        .codePoints()
        .forEach(
            c ->
                plain.append(
                    c >= ' ' && c <= '~' && c != '\\'
                        ? Character.toString(c)
                        : "<U+%04X>".formatted(c)));
    line(plain.toString());
  }

  /** Writes a block, which is bare if it has no head. */
  public void block(String head, Runnable body) {
    line(head.isEmpty() ? "{" : head + " {");
    depth++;
    body.run();
    depth--;
    line("}");
  }

  /** Writes the body under these conditions, if there are any. */
  void when(List<String> conditions, Runnable body) {
    if (conditions.isEmpty()) {
      body.run();
    } else {
      block("if (" + String.join(" && ", conditions) + ")", body);
    }
  }

  /** A user's name, or part of one, as ASCII letters, digits and underscores. */
  public static String identifier(String name) {
    var plain = new StringBuilder();
    name.codePoints()
        .forEach(
            c ->
                plain.append(
                    c < 128 && (c == '_' || Character.isLetterOrDigit(c))
                        ? Character.toString(c)
                        : "u%04x".formatted(c)));
    return plain.toString();
  }

  /** {@code factor * variable}, without a factor of 1. */
  static String times(long factor, String variable) {
    return factor == 1 ? variable : factor + " * " + variable;
  }

  /** {@code expression + constant}, where an empty expression is 0. */
  static String plus(String expression, long constant) {
    if (expression.isEmpty() || constant == 0) {
      return expression.isEmpty() ? "" + constant : expression;
    }
    return expression + (constant < 0 ? " - " : " + ") + Math.abs(constant);
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
