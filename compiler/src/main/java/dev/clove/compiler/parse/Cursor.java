package dev.clove.compiler.parse;

import dev.clove.compiler.preprocess.Token;
import dev.clove.compiler.source.CompileException;
import dev.clove.compiler.source.Position;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** A place in the tokens, with the messages and pragmas that wait for the next statement. */
final class Cursor {
  /** How deep brackets and statements may nest. It is clang's limit too. */
  private static final int NESTING_LIMIT = 256;

  private record Pragma(int before, Token token) {}

  private final List<Token> tokens = new ArrayList<>();
  private final Deque<Pragma> pragmas = new ArrayDeque<>();
  private final List<Statement> problems = new ArrayList<>();
  private final List<Statement> warnings = new ArrayList<>();
  private int index;
  private int nesting;
  private boolean failedAtEnd;

  Cursor(List<Token> source) {
    for (Token token : source) {
      if (token.kind() == Token.Kind.PRAGMA) {
        pragmas.add(new Pragma(tokens.size(), token));
      } else if (token.kind() != Token.Kind.IDENTIFIER || !token.text().startsWith("_")) {
        tokens.add(token);
      } else if (!token.text().equals("__extension__")) {
        tokens.add(new Token(token.kind(), Keywords.plain(token.text()), token.position()));
      }
    }
  }

  Token peek() {
    return peek(0);
  }

  Token peek(int ahead) {
    return tokens.get(Math.min(index + ahead, tokens.size() - 1));
  }

  Position position() {
    return peek().position();
  }

  int index() {
    return index;
  }

  boolean atEnd() {
    return index == tokens.size() - 1;
  }

  boolean at(String text) {
    return at(0, text);
  }

  boolean at(int ahead, String text) {
    return peek(ahead).text().equals(text);
  }

  /** Whether that token is an identifier and no keyword. */
  boolean atName(int ahead) {
    Token token = peek(ahead);
    return token.kind() == Token.Kind.IDENTIFIER && !Keywords.isReserved(token.text());
  }

  Token next() {
    Token token = peek();
    index += atEnd() ? 0 : 1;
    return token;
  }

  boolean accept(String text) {
    boolean found = at(text);
    index += found ? 1 : 0;
    return found;
  }

  Token expect(String text) {
    if (!at(text)) {
      throw error("expected '" + text + "'");
    }
    return next();
  }

  Token name() {
    if (!atName(0)) {
      boolean isKeyword = peek().kind() == Token.Kind.IDENTIFIER;
      throw error(
          "expected identifier" + (isKeyword ? ", but '" + peek().text() + "' is a keyword" : ""));
    }
    return next();
  }

  /** Takes a semicolon. One that is missing at the end of a line is reported and taken as read. */
  void semicolon(String where) {
    if (accept(";")) {
      return;
    }
    Token last = tokens.get(index - 1);
    Position start = last.position();
    int column = start.column() + last.text().length();
    boolean isAsWritten = start.lineText().startsWith(last.text(), start.column() - 1);
    Position end =
        isAsWritten ? new Position(start.file(), start.line(), column, start.lineText()) : start;
    SyntaxError error = new SyntaxError(end, "expected ';' " + where);
    if (position().line() == start.line() && !at("}") && !atEnd()) {
      throw error;
    }
    report(error.position, error.problem);
  }

  SyntaxError error(String message) {
    return new SyntaxError(position(), message);
  }

  /** Records an error after which parsing goes on. */
  void report(Position position, String message) {
    problems.add(new Statement.Problem(true, position, message, Set.of()));
  }

  void warn(Position position, String message) {
    warnings.add(new Statement.Problem(false, position, message, Set.of()));
  }

  /** Moves the warnings so far to {@code items}. */
  void drainWarnings(List<Statement> items) {
    items.addAll(warnings);
    warnings.clear();
  }

  /** Whether a semicolon is written right after a parenthesis, with no empty macro between. */
  boolean atStraySemicolon() {
    Position before = peek(-1).position();
    Position here = position();
    String line = here.lineText();
    return at(";")
        && before.line() == here.line()
        && before.column() > 0
        && before.column() < here.column()
        && here.column() <= line.length()
        && line.substring(before.column() - 1, here.column()).matches("\\)\\s*;");
  }

  /** Parses something that is one level deeper in brackets or statements. */
  <T> T nested(Supplier<T> rule) {
    requireNesting(++nesting, position());
    try {
      return rule.get();
    } finally {
      nesting--;
    }
  }

  static void requireNesting(int level, Position position) {
    if (level > NESTING_LIMIT) {
      throw new CompileException(position, "nesting level exceeded maximum of " + NESTING_LIMIT);
    }
  }

  /** Moves the messages so far, and the pragmas before the next token, to {@code items}. */
  void drain(List<Statement> items) {
    drainWarnings(items);
    items.addAll(problems);
    problems.clear();
    while (!pragmas.isEmpty() && pragmas.getFirst().before <= index) {
      Pragmas.parse(pragmas.removeFirst().token, items);
    }
  }

  /** Records the error, and skips what is left of the statement that began at {@code start}. */
  void recover(int start, SyntaxError error) {
    int failure = index;
    boolean repeats = atEnd() && failedAtEnd;
    Set<String> skipped = new HashSet<>();
    int braces = 0;
    int header = 0;
    boolean done = false;
    index = start;
    while (!done && !atEnd() && !(braces == 0 && at("}") && index >= failure)) {
      boolean opensHeader = at("(") && index > start && at(-1, "for");
      boolean wasInitialiser = false;
      Token token = next();
      switch (token.text()) {
        case "(" -> header += opensHeader || header > 0 ? 1 : 0;
        case ")" -> header = Math.max(header - 1, 0);
        case "{" -> {
          braces++;
          header = 0;
        }
        case "}" -> {
          braces--;
          wasInitialiser = at(";") || at(",") || at(")") || (atName(0) && at(1, ";"));
        }
        default -> skipped.add(token.text());
      }
      boolean ends = token.text().equals(";") || (token.text().equals("}") && !wasInitialiser);
      done = ends && braces == 0 && header == 0 && index > failure && !at("else");
    }
    failedAtEnd = atEnd();
    if (!repeats) {
      problems.add(new Statement.Problem(true, error.position, error.problem, skipped));
    }
  }
}
