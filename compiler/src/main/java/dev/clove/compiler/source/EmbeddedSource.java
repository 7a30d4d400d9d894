package dev.clove.compiler.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;

/** OpenCL C held as one C string in a {@code .cl.h} header. */
public final class EmbeddedSource {
  private final String name;
  private final String header;
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private int at;
  private int headerLine = 1;
  private int sourceLine = 1;
  private boolean backslashLast;
  private boolean betweenLines = true;

  private EmbeddedSource(String name, String header) {
    this.name = name;
    this.header = header.replace("\r\n", "\n").replace('\r', '\n');
  }

  /**
   * The string that a header defines. Blank lines stand in for the header's other lines, so where
   * it holds one line of source a line, both have the same line numbers.
   *
   * @throws CompileException unless the header defines exactly one well-formed string
   */
  public static String extract(String name, String headerText) {
    return new EmbeddedSource(name, headerText).string();
  }

  /**
   * A header that defines {@code identifier} as the UTF-8 bytes of {@code source}, line for line.
   *
   * @throws IllegalArgumentException if {@code identifier} is not a C identifier
   */
  public static String embed(String identifier, String source) {
    if (!identifier.matches("[A-Za-z_][A-Za-z0-9_]*")) {
      throw new IllegalArgumentException("'" + identifier + "' is not a C identifier");
    }
    StringBuilder out = new StringBuilder("static const char* " + identifier + " = \"");
    byte[] text = source.getBytes(UTF_8);
    for (int i = 0; i < text.length; i++) {
      int c = text[i] & 0xff;
      switch (c) {
        case '\n' -> out.append(i + 1 < text.length ? "\\n\"\n\"" : "\\n");
        case '\t' -> out.append("\\t");
        case '\r' -> out.append("\\r");
        case '"', '\\' -> out.append('\\').append((char) c);
        case '?' -> out.append(i > 0 && text[i - 1] == '?' ? "\\?" : "?");
        default -> out.append(c < ' ' || c > '~' ? "\\%03o".formatted(c) : Character.toString(c));
      }
    }
    return out.append("\"\n;\n").toString();
  }

  private String string() {
    boolean found = false;
    boolean ended = false;
    while (at < header.length()) {
      char c = header.charAt(at);
      if (header.startsWith("/*", at)) {
        advanceTo(find("*/", at + 2, "unterminated /* comment") + 2);
      } else if (header.startsWith("//", at) || (c == '#' && !found && !definesMacro())) {
        skipLine();
      } else if (c == '"' || header.startsWith("R\"", at)) {
        if (ended) {
          throw error(at, "expected one string of OpenCL C, but a second one starts here");
        }
        found = true;
        literal();
      } else if (c == '#' && found) {
        ended = true;
        skipLine();
      } else {
        ended |= found && c != '\\' && !Character.isWhitespace(c);
        advanceTo(at + 1);
      }
    }
    if (!found) {
      throw new CompileException(
          new Position(name, 0, 0, ""), "the header holds no C string of OpenCL C source");
    }
    return bytes.toString(UTF_8);
  }

  private boolean definesMacro() {
    return header.startsWith("#define", at);
  }

  private void literal() {
    while (betweenLines && sourceLine < headerLine) {
      write('\n');
    }
    if (header.charAt(at) == 'R') {
      int open = find("(", at, "expected '(' in the raw string");
      String close = ")" + header.substring(at + 2, open) + "\"";
      int end = find(close, open, "the raw string has no end");
      write(header.substring(open + 1, end));
      advanceTo(end + close.length());
      return;
    }
    int start = at++;
    while (peek() != '"') {
      if (peek() == '\n') {
        throw error(start, "missing terminating '\"' character");
      } else if (peek() == '\\') {
        escape();
      } else {
        String character = Character.toString(header.codePointAt(at));
        write(character);
        at += character.length();
      }
    }
    at++;
  }

  private void escape() {
    int start = at++;
    if (peek() == '\n') {
      advanceTo(Math.min(at + 1, header.length()));
      return;
    }
    Escape escape = Escape.at(header, start);
    if (!escape.problem().isEmpty()) {
      throw error(start, escape.problem());
    }
    write(escape.bytes());
    at = escape.end();
  }

  private void write(String text) {
    write(text.getBytes(UTF_8));
  }

  private void write(byte[] text) {
    for (byte b : text) {
      write(b & 0xff);
    }
  }

  private void write(int b) {
    bytes.write(b);
    // A blank line after a spliced one would cut a macro short.
    betweenLines = b == '\n' && !backslashLast;
    backslashLast = b == '\\' || (backslashLast && (b == ' ' || b == '\t' || b == '\r'));
    if (b == '\n') {
      sourceLine++;
    }
  }

  private char peek() {
    return at < header.length() ? header.charAt(at) : '\n';
  }

  private int find(String text, int from, String otherwise) {
    int index = header.indexOf(text, from);
    if (index < 0) {
      throw error(at, otherwise);
    }
    return index;
  }

  private void skipLine() {
    while (peek() != '\n') {
      at++;
    }
  }

  private void advanceTo(int end) {
    for (; at < end; at++) {
      if (header.charAt(at) == '\n') {
        headerLine++;
      }
    }
  }

  private CompileException error(int offset, String message) {
    int start = header.lastIndexOf('\n', offset) + 1;
    int line = 1 + (int) header.chars().limit(start).filter(c -> c == '\n').count();
    String text = header.substring(start).lines().findFirst().orElse("");
    return new CompileException(new Position(name, line, offset - start + 1, text), message);
  }
}
