package dev.clove.compiler.source;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;

/**
 * One escape sequence of a C string or character constant.
 *
 * @param bytes what it stands for, in UTF-8
 * @param end the index after it
 * @param problem a message, or empty if it is sound
 * @param isUnknown whether its only problem is a letter that means nothing. It is then just the
 *     backslash, and stands for nothing.
 */
public record Escape(byte[] bytes, int end, String problem, boolean isUnknown) {
  /** The bytes of the text between a literal's quotes. Escapes with a problem are reported. */
  public static byte[] decode(String text, Consumer<Escape> report) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    int at = 0;
    for (int slash = text.indexOf('\\'); slash >= 0; slash = text.indexOf('\\', at)) {
      Escape escape = at(text, slash);
      if (!escape.problem.isEmpty()) {
        report.accept(escape);
      }
      bytes.writeBytes(utf8(text.substring(at, slash)));
      bytes.writeBytes(escape.bytes);
      at = escape.end;
    }
    bytes.writeBytes(utf8(text.substring(at)));
    return bytes.toByteArray();
  }

  /** The value of a character constant with these bytes. One alone is a signed char. */
  public static int character(byte[] bytes) {
    int value = 0;
    for (byte next : bytes) {
      value = bytes.length == 1 ? next : value << 8 | Byte.toUnsignedInt(next);
    }
    return value;
  }

  /** The sequence that starts at a backslash, which is not the text's last character. */
  static Escape at(String text, int slash) {
    char letter = text.charAt(slash + 1);
    int simple = "abefnrtv\\'\"?".indexOf(letter);
    if (simple >= 0) {
      byte[] one = {(byte) "\007\b\033\f\n\r\t\013\\'\"?".charAt(simple)};
      return new Escape(one, slash + 2, "", false);
    }
    return switch (letter) {
      case '0', '1', '2', '3', '4', '5', '6', '7' -> number(text, slash, 8, 1, 3);
      case 'x' -> number(text, slash, 16, 1, Integer.MAX_VALUE);
      case 'u' -> number(text, slash, 16, 4, 4);
      case 'U' -> number(text, slash, 16, 8, 8);
      default ->
          new Escape(new byte[0], slash + 1, "unknown escape sequence '\\" + letter + "'", true);
    };
  }

  /** A sequence with a fixed number of digits names a character, and any other a byte. */
  private static Escape number(String text, int slash, int radix, int fewest, int most) {
    int start = slash + (radix == 8 ? 1 : 2);
    int limit = fewest == most ? Character.MAX_CODE_POINT : 0xff;
    int value = 0;
    int end = start;
    while (end < text.length()
        && end - start < most
        && Character.digit(text.charAt(end), radix) >= 0) {
      value = Math.min(value * radix + Character.digit(text.charAt(end++), radix), limit + 1);
    }
    boolean isSurrogate = value >= Character.MIN_SURROGATE && value <= Character.MAX_SURROGATE;
    if (end - start < fewest || value > limit || isSurrogate) {
      String fault = end - start < fewest ? "incomplete" : "out of range";
      String problem = "escape sequence '" + text.substring(slash, end) + "' is " + fault;
      return new Escape(new byte[1], end, problem, false);
    }
    byte[] bytes = fewest == most ? utf8(Character.toString(value)) : new byte[] {(byte) value};
    return new Escape(bytes, end, "", false);
  }

  private static byte[] utf8(String text) {
    return text.getBytes(StandardCharsets.UTF_8);
  }
}
