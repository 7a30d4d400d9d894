package dev.clove.cpu;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One conversion of OpenCL's {@code printf}. Java's formatter rounds and spells differently. */
public final class Printf {
  private static final Pattern CONVERSION =
      Pattern.compile(
          "%([-+ #0]*)(\\*|\\d+)?(?:\\.(\\*|\\d*))?(?:v(\\d+))?(hh|hl|h|ll|l)?([a-zA-Z%])");
  private static final int UNSET = -1;
  private static final int HEX_DIGITS = 13;

  private final String flags;
  private final int width;
  private final int precision;
  private final String length;
  private final char letter;

  private Printf(MatchResult match, Iterator<Object> operands) {
    int given = number(match.group(2), operands, 0);
    flags = match.group(1) + (given < 0 ? "-" : "");
    width = Math.abs(given);
    precision = Math.max(number(match.group(3), operands, UNSET), UNSET);
    length = String.valueOf(match.group(5));
    letter = match.group(6).charAt(0);
  }

  private static int number(@Nullable String text, Iterator<Object> operands, int absent) {
    return switch (text) {
      case null -> absent;
      case "" -> 0;
      case "*" -> ((Number) operands.next()).intValue();
      default -> Integer.parseInt(text);
    };
  }

  /** Formats the boxed components of operands that the compiler has checked against the format. */
  public static String format(String format, Object... components) {
    Iterator<Object> operands = Arrays.asList(components).iterator();
    return CONVERSION
        .matcher(format)
        .replaceAll(
            match -> {
              Printf conversion = new Printf(match, operands);
              if (conversion.letter == '%') {
                return "%";
              }
              StringJoiner text = new StringJoiner(",");
              for (int i = number(match.group(4), operands, 1); i > 0; i--) {
                text.add(conversion.convert((Number) operands.next()));
              }
              return Matcher.quoteReplacement(text.toString());
            });
  }

  private String convert(Number value) {
    String text =
        switch (Character.toLowerCase(letter)) {
          case 'c' -> pad("", String.valueOf((char) (value.intValue() & 0xff)), false);
          case 'p' -> pad("0x", Long.toHexString(value.longValue()), false);
          case 'f', 'e', 'g', 'a' -> real(value.doubleValue());
          default -> integer(value);
        };
    return Character.isUpperCase(letter) ? text.toUpperCase(Locale.ROOT) : text;
  }

  private String integer(Number number) {
    int bits =
        switch (length) {
          case "hh" -> Byte.SIZE;
          case "h" -> Short.SIZE;
          case "l", "ll" -> number instanceof Long ? Long.SIZE : Integer.SIZE;
          default -> Integer.SIZE;
        };
    boolean signed = letter == 'd' || letter == 'i';
    long top = number.longValue() << (Long.SIZE - bits);
    long value = signed ? top >> (Long.SIZE - bits) : top >>> (Long.SIZE - bits);
    int radix = letter == 'o' ? 8 : letter == 'x' || letter == 'X' ? 16 : 10;
    String digits =
        value == 0 && precision == 0
            ? ""
            : Long.toUnsignedString(signed && value < 0 ? -value : value, radix);
    digits = "0".repeat(Math.max(0, precision - digits.length())) + digits;
    if (has('#') && radix == 8 && !digits.startsWith("0")) {
      digits = "0" + digits;
    }
    String prefix = signed ? sign(value < 0) : has('#') && radix == 16 && value != 0 ? "0x" : "";
    return pad(prefix, digits, precision == UNSET);
  }

  private String real(double value) {
    String sign = sign(!Double.isNaN(value) && Math.copySign(1, value) < 0);
    if (!Double.isFinite(value)) {
      return pad(sign, Double.isNaN(value) ? "nan" : "inf", false);
    }
    BigDecimal exact = new BigDecimal(Math.abs(value));
    int digits = precision == UNSET ? 6 : precision;
    return switch (Character.toLowerCase(letter)) {
      case 'f' -> pad(sign, fixed(exact, digits, false), true);
      case 'e' -> pad(sign, scientific(exact, digits, false), true);
      case 'g' -> pad(sign, shortest(exact, Math.max(digits, 1)), true);
      default -> pad(sign + "0x", hexadecimal(Math.abs(value)), true);
    };
  }

  private String fixed(BigDecimal value, int decimals, boolean trim) {
    BigDecimal rounded = value.setScale(decimals, RoundingMode.HALF_EVEN);
    String text = (trim ? rounded.stripTrailingZeros() : rounded).toPlainString();
    return has('#') && decimals == 0 ? text + "." : text;
  }

  private String scientific(BigDecimal value, int decimals, boolean trim) {
    int exponent = exponent(value, decimals + 1);
    return fixed(value.movePointLeft(exponent), decimals, trim)
        + String.format(Locale.ROOT, "e%+03d", exponent);
  }

  private String shortest(BigDecimal value, int digits) {
    int exponent = exponent(value, digits);
    return exponent < -4 || exponent >= digits
        ? scientific(value, digits - 1, !has('#'))
        : fixed(value, digits - 1 - exponent, !has('#'));
  }

  /** The power of ten of the leading digit, after rounding. */
  private static int exponent(BigDecimal value, int digits) {
    BigDecimal rounded = value.round(new MathContext(digits, RoundingMode.HALF_EVEN));
    return value.signum() == 0 ? 0 : rounded.precision() - rounded.scale() - 1;
  }

  private String hexadecimal(double value) {
    int exponent = value == 0 ? 0 : Math.max(Math.getExponent(value), Double.MIN_EXPONENT);
    int kept = precision == UNSET ? HEX_DIGITS : Math.min(precision, HEX_DIGITS);
    long scaled = (long) Math.rint(Math.scalb(value, 4 * kept - exponent));
    long one = 1L << (4 * kept);
    String fraction = Long.toHexString(one + scaled % one).substring(1);
    fraction =
        precision == UNSET
            ? fraction.replaceFirst("0+$", "")
            : fraction + "0".repeat(precision - kept);
    return (scaled / one)
        + (fraction.isEmpty() && !has('#') ? "" : ".")
        + fraction
        + String.format(Locale.ROOT, "p%+d", exponent);
  }

  private String sign(boolean negative) {
    return negative ? "-" : has('+') ? "+" : has(' ') ? " " : "";
  }

  private String pad(String prefix, String body, boolean zerosAllowed) {
    int missing = Math.max(0, width - prefix.length() - body.length());
    if (has('-')) {
      return prefix + body + " ".repeat(missing);
    }
    return has('0') && zerosAllowed
        ? prefix + "0".repeat(missing) + body
        : " ".repeat(missing) + prefix + body;
  }

  private boolean has(char flag) {
    return flags.indexOf(flag) >= 0;
  }
}
