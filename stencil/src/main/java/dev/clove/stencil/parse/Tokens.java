package dev.clove.stencil.parse;

import dev.clove.stencil.StencilException;
import dev.clove.stencil.model.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The tokens of a stencil's text, and a parser's place among them. */
public final class Tokens {
  enum Kind {
    NAME,
    NUMBER,
    SYMBOL,
    END
  }

  record Token(Kind kind, String text, Position position) {
    @Override
    public String toString() {
      return kind == Kind.END && !text.equals(";") ? "the end of the line" : "'" + text + "'";
    }
  }

  /** The most characters of a text. */
  public static final int LONGEST = 1 << 20;

  private static final String NAME = "[\\p{L}_][\\p{L}\\p{M}\\p{Nd}_]*+";

  private static final Pattern TOKEN =
      Pattern.compile(
          "(?<skip>[\\h\\p{Cf}]+|#.*)|(?<joined>\\\\\\h*\\R)|(?<end>\\R|;)"
              + "|(?<number>(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][-+\u2212]?\\d+)?)|(?<name>"
              + NAME
              + ")"
              + "|(?<symbol>\\.{3}|\\*\\*|&&|\\|\\||[-+*/<>=!]=|[-+*/%^<>=!?:,|()\\[\\]\u2212])");

  /** A line goes on after one of these, and the next one continues it if it starts with one. */
  private static final Set<String> JOINING = Set.of("+", "-", "*", "/", "&&", "||", "?");

  private final String source;
  private final List<Token> tokens = new ArrayList<>();
  private int next;

  Tokens(String source, String text) {
    this.source = source;
    if (text.length() > LONGEST) {
      throw error(Position.NONE, "the text is longer than the limit of " + LONGEST + " characters");
    }
    Matcher matcher = TOKEN.matcher(text);
    List<Token> open = new ArrayList<>();
    int line = 1;
    int lineStart = text.startsWith("\uFEFF") ? 1 : 0;
    for (int at = lineStart; at < text.length(); at = matcher.end()) {
      var position = new Position(line, at - lineStart + 1);
      if (!matcher.region(at, text.length()).lookingAt()) {
        throw error(position, stray(text.codePointAt(at)));
      }
      String word = matcher.group().replace('\u2212', '-');
      if (matcher.group("number") != null) {
        tokens.add(new Token(Kind.NUMBER, word, position));
      } else if (matcher.group("name") != null) {
        tokens.add(new Token(Kind.NAME, word, position));
      } else if (matcher.group("symbol") != null) {
        symbol(new Token(Kind.SYMBOL, word, position), open);
      } else if (matcher.group("skip") == null) {
        if (matcher.group("end") != null && open.isEmpty()) {
          end(new Token(Kind.END, word, position));
        }
        if (!word.equals(";")) {
          line++;
          lineStart = matcher.end();
        }
      }
    }
    if (!open.isEmpty()) {
      throw error(open.getLast().position(), open.getLast() + " is never closed");
    }
    if (tokens.isEmpty() || tokens.getLast().kind() != Kind.END) {
      tokens.add(new Token(Kind.END, "", new Position(line, text.length() - lineStart + 1)));
    }
  }

  /** Whether the text form could spell this name. */
  public static boolean isName(String text) {
    return text.matches(NAME);
  }

  private static String stray(int character) {
    return character == 0 || character == 0xFFFD
        ? "this is not UTF-8 text: save the file as UTF-8"
        : "unexpected character '%s' (U+%04X)".formatted(Character.toString(character), character);
  }

  private void symbol(Token token, List<Token> open) {
    switch (token.text()) {
      case "(", "[" -> open.add(token);
      case ")", "]" -> {
        if (open.isEmpty()) {
          throw error(token.position(), token + " closes nothing");
        }
        Token opening = open.removeLast();
        if (opening.text().equals("(") != token.text().equals(")")) {
          throw error(
              token.position(),
              "%s does not close the %s at line %s, column %s"
                  .formatted(
                      token, opening, opening.position().line(), opening.position().column()));
        }
      }
      default -> {
        if (JOINING.contains(token.text())
            && !tokens.isEmpty()
            && tokens.getLast().kind() == Kind.END) {
          tokens.removeLast();
        }
      }
    }
    tokens.add(token);
  }

  private void end(Token token) {
    if (!tokens.isEmpty()
        && tokens.getLast().kind() != Kind.END
        && !JOINING.contains(tokens.getLast().text())
        && !tokens.getLast().text().equals("=")) {
      tokens.add(token);
    }
  }

  boolean isDone() {
    return next >= tokens.size();
  }

  Token peek() {
    return peek(0);
  }

  Token peek(int ahead) {
    return tokens.get(Math.min(next + ahead, tokens.size() - 1));
  }

  Token take() {
    Token token = peek();
    next++;
    return token;
  }

  boolean at(String text) {
    return peek().text().equals(text);
  }

  boolean accept(String text) {
    boolean found = at(text);
    if (found) {
      next++;
    }
    return found;
  }

  void expect(String text) {
    if (!accept(text)) {
      throw expected("'" + text + "'");
    }
  }

  Token expect(Kind kind, String what) {
    if (peek().kind() != kind) {
      throw expected(what);
    }
    return take();
  }

  StencilException expected(String what) {
    return error(peek().position(), "expected " + what + ", not " + peek());
  }

  StencilException error(Position position, String message) {
    return new StencilException(source, position.line(), position.column(), message);
  }
}
