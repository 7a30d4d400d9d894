package dev.clove.compiler.preprocess;

import dev.clove.compiler.preprocess.Token.Kind;
import dev.clove.compiler.source.Diagnostics;
import dev.clove.compiler.source.Position;
import java.util.ArrayList;
import java.util.List;

/** Cuts a text into logical lines of preprocessing tokens. */
final class Lexer {
  private final String name;
  private final SourceText source;
  private final char[] text;
  private final Diagnostics diagnostics;
  private int at;

  Lexer(String name, String content, Diagnostics diagnostics) {
    this.name = name;
    this.source = new SourceText(name, content);
    this.text = source.characters();
    this.diagnostics = diagnostics;
  }

  /** The tokens of a fragment, whatever lines they are on. */
  static List<Lexeme> tokens(String name, String content, Diagnostics diagnostics) {
    Lexer lexer = new Lexer(name, content, diagnostics);
    List<Lexeme> all = new ArrayList<>();
    while (!lexer.atEnd()) {
      all.addAll(lexer.line());
    }
    return all;
  }

  /** The name that the text came with, whatever {@code #line} has said since. */
  String name() {
    return name;
  }

  boolean atEnd() {
    return at == text.length;
  }

  /** Sets the number and the file name of the line that comes next. */
  void renumber(int line, String file) {
    source.renumber(at - 1, line, file);
  }

  /** The next line, which may be empty. */
  List<Lexeme> line() {
    List<Lexeme> line = new ArrayList<>();
    for (boolean spaced = skipSpace(); text[at] != '\n'; spaced = skipSpace()) {
      int start = at;
      Position position = source.position(start);
      Preprocessor.checkTokens(line.size(), position, diagnostics);
      boolean header = line.size() == 2 && line.get(0).isHash() && line.get(1).is("include");
      Kind kind = header && headerName() ? Kind.STRING : token();
      String spelling = new String(text, start, at - start);
      if (kind == Kind.IDENTIFIER && spelling.indexOf('\\') >= 0) {
        spelling = decodeUniversalNames(start);
      }
      line.add(new Lexeme(kind, spelling, position, spaced || line.isEmpty(), false));
    }
    at++;
    return line;
  }

  private boolean skipSpace() {
    int start = at;
    while (true) {
      char c = text[at];
      if (c == ' ' || c == '\t' || c == '\f' || c == 0x0b || Preprocessor.isUnicodeSpace(c)) {
        at++;
      } else if (c == '/' && text[at + 1] == '/') {
        skipToNewline();
      } else if (c == '/' && text[at + 1] == '*') {
        skipComment();
      } else {
        return at > start;
      }
    }
  }

  private void skipToNewline() {
    while (text[at] != '\n') {
      at++;
    }
  }

  private void skipComment() {
    for (int end = at + 3; end < text.length; end++) {
      if (text[end] == '/' && text[end - 1] == '*') {
        at = end + 1;
        return;
      }
    }
    throw diagnostics.fatal(source.position(at), "unterminated /* comment");
  }

  /** A header's name has no escapes and no comments. */
  private boolean headerName() {
    if (text[at] == '"' || text[at] == '<') {
      char close = text[at] == '<' ? '>' : '"';
      for (int end = at + 1; text[end] != '\n'; end++) {
        if (text[end] == close) {
          at = end + 1;
          return true;
        }
      }
    }
    return false;
  }

  private Kind token() {
    char c = text[at];
    if (isDigit(c) || (c == '.' && isDigit(text[at + 1]))) {
      return number();
    }
    if (c == 'L' && (text[at + 1] == '"' || text[at + 1] == '\'')) {
      at++;
      return quoted();
    }
    if (c == '"' || c == '\'') {
      return quoted();
    }
    if (nameCharacter()) {
      while (nameCharacter()) {}
      return Kind.IDENTIFIER;
    }
    int length = punctuatorLength();
    at += length > 0 ? length : Character.charCount(Character.codePointAt(text, at));
    return length > 0 ? Kind.PUNCTUATOR : Kind.OTHER;
  }

  private Kind number() {
    do {
      while (text[at] == '.'
          || ((text[at] == '+' || text[at] == '-') && "eEpP".indexOf(text[at - 1]) >= 0)) {
        at++;
      }
    } while (nameCharacter());
    return Kind.NUMBER;
  }

  /** A quote that is not closed takes the rest of its line, as a token of no kind. */
  private Kind quoted() {
    char quote = text[at++];
    while (text[at] != quote) {
      if (text[at] == '\n') {
        return Kind.OTHER;
      }
      at += text[at] == '\\' && text[at + 1] != '\n' ? 2 : 1;
    }
    at++;
    return quote == '"' ? Kind.STRING : Kind.CHARACTER;
  }

  /** Steps over one character of a name, if there is one. */
  private boolean nameCharacter() {
    char c = text[at];
    int length;
    if (c == '\\') {
      length = universalName(at) < 0 ? 0 : text[at + 1] == 'u' ? 6 : 10;
    } else if (c > 0x7f) {
      int point = Character.codePointAt(text, at);
      length = isExtendedLetter(point) ? Character.charCount(point) : 0;
    } else {
      boolean letter = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
      length = letter || isDigit(c) || c == '_' || c == '$' ? 1 : 0;
    }
    at += length;
    return length > 0;
  }

  /** The letter that a universal character name at {@code start} stands for, or -1. */
  private int universalName(int start) {
    int digits = text[start + 1] == 'u' ? 4 : text[start + 1] == 'U' ? 8 : 0;
    int point = 0;
    for (int i = 0; i < digits; i++) {
      int digit = Character.digit(text[start + 2 + i], 16);
      if (digit < 0) {
        return -1;
      }
      point = point << 4 | digit;
    }
    return point > 0x7f && isExtendedLetter(point) ? point : -1;
  }

  private String decodeUniversalNames(int start) {
    StringBuilder out = new StringBuilder();
    int i = start;
    while (i < at) {
      boolean universal = text[i] == '\\';
      out.appendCodePoint(universal ? universalName(i) : text[i]);
      i += !universal ? 1 : text[i + 1] == 'u' ? 6 : 10;
    }
    return out.toString();
  }

  private static boolean isExtendedLetter(int point) {
    return Character.isUnicodeIdentifierPart(point) && !Character.isIdentifierIgnorable(point);
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  private int punctuatorLength() {
    char c = text[at];
    char next = text[at + 1];
    return switch (c) {
      case '(', ')', '[', ']', '{', '}', ',', ';', '?', '~' -> 1;
      case '*', '/', '^', '!', '=' -> next == '=' ? 2 : 1;
      case '+', '&', '|' -> next == '=' || next == c ? 2 : 1;
      case '-' -> next == '=' || next == '-' || next == '>' ? 2 : 1;
      case '#' -> next == '#' ? 2 : 1;
      case ':' -> next == '>' ? 2 : 1;
      case '.' -> next == '.' && text[at + 2] == '.' ? 3 : 1;
      case '<', '>' -> {
        if (next == c) {
          yield text[at + 2] == '=' ? 3 : 2;
        }
        yield next == '=' || (c == '<' && (next == ':' || next == '%')) ? 2 : 1;
      }
      case '%' -> {
        if (next == ':') {
          yield text[at + 2] == '%' && text[at + 3] == ':' ? 4 : 2;
        }
        yield next == '=' || next == '>' ? 2 : 1;
      }
      default -> 0;
    };
  }
}
