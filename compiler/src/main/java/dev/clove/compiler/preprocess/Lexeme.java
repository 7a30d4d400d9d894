package dev.clove.compiler.preprocess;

import dev.clove.compiler.preprocess.Token.Kind;
import dev.clove.compiler.source.Position;
import java.util.List;

/**
 * A token inside the preprocessor.
 *
 * @param spaced whether white space comes before it
 * @param painted whether it named a macro inside that macro's own expansion, and so never expands
 */
record Lexeme(Kind kind, String text, Position position, boolean spaced, boolean painted) {
  static final Lexeme END = new Lexeme(Kind.END, "", Position.NONE, false, false);

  boolean is(String spelling) {
    return text.equals(spelling) && kind != Kind.PRAGMA;
  }

  boolean isName() {
    return kind == Kind.IDENTIFIER;
  }

  boolean isEnd() {
    return kind == Kind.END;
  }

  boolean isHash() {
    return is("#") || is("%:");
  }

  boolean isPaste() {
    return is("##") || is("%:%:");
  }

  Lexeme placed(Position where, boolean afterSpace) {
    return new Lexeme(kind, text, where, afterSpace, painted);
  }

  Lexeme paint() {
    return new Lexeme(kind, text, position, spaced, true);
  }

  /** Another token in this one's place. */
  Lexeme replacedBy(Kind otherKind, String otherText) {
    return new Lexeme(otherKind, otherText, position, spaced, false);
  }

  Token toToken() {
    String spelling =
        kind != Kind.PUNCTUATOR
            ? text
            : switch (text) {
              case "<:" -> "[";
              case ":>" -> "]";
              case "<%" -> "{";
              case "%>" -> "}";
              case "%:" -> "#";
              case "%:%:" -> "##";
              default -> text;
            };
    return new Token(kind, spelling, position);
  }

  /** The token at {@code index}, or past the last one an end marker that points just behind it. */
  static Lexeme at(List<Lexeme> line, int index) {
    if (index < line.size()) {
      return line.get(index);
    }
    if (line.isEmpty()) {
      return END;
    }
    Position last = line.getLast().position;
    int column = last.column() + line.getLast().text.length();
    return END.placed(new Position(last.file(), last.line(), column, last.lineText()), false);
  }

  /** The tokens as they were written, with each run of white space as one space. */
  static String spell(List<Lexeme> tokens) {
    StringBuilder out = new StringBuilder();
    for (Lexeme token : tokens) {
      out.append(token.spaced && !out.isEmpty() ? " " : "").append(token.text);
    }
    return out.toString();
  }

  /** Puts a backslash before each backslash and double quote. */
  static String escape(String text) {
    return text.replace("\\", "\\\\").replace("\"", "\\\"");
  }

  /** What a string literal holds, with {@link #escape} undone. */
  String unquoted() {
    StringBuilder out = new StringBuilder();
    int at = text.indexOf('"') + 1;
    while (at < text.length() - 1) {
      char c = text.charAt(at++);
      boolean escaped = c == '\\' && (text.charAt(at) == '\\' || text.charAt(at) == '"');
      out.append(escaped ? text.charAt(at++) : c);
    }
    return out.toString();
  }
}
