package dev.clove.compiler.check;

import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.preprocess.Token;
import dev.clove.compiler.runtime.Halves;
import dev.clove.compiler.source.Position;
import dev.clove.compiler.typed.Scalar;
import dev.clove.compiler.typed.Term;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;
import java.util.Set;

/** Reads integer and floating constants. */
final class Numbers {
  private static final Set<String> INTEGER_SUFFIXES =
      Set.of("", "u", "l", "ul", "lu", "ll", "ull", "llu");

  private final Unit unit;

  Numbers(Unit unit) {
    this.unit = unit;
  }

  Term constant(Token token) {
    String text = token.text().toLowerCase(Locale.ROOT);
    boolean isHex = text.startsWith("0x");
    int end = digits(text, isHex ? 2 : 0, isHex ? 16 : 10);
    return text.startsWith(".", end) || text.startsWith(isHex ? "p" : "e", end)
        ? real(text, isHex, token.position())
        : integer(text, isHex, token.position());
  }

  private static int digits(String text, int from, int radix) {
    int end = from;
    while (end < text.length() && Character.digit(text.charAt(end), radix) >= 0) {
      end++;
    }
    return end;
  }

  private Term integer(String text, boolean isHex, Position position) {
    boolean isBinary = text.startsWith("0b");
    int start = isHex || isBinary ? 2 : 0;
    int radix = isHex ? 16 : isBinary ? 2 : text.startsWith("0") ? 8 : 10;
    int end = digits(text, start, Math.max(radix, 10));
    String suffix = text.substring(end == start ? 1 : end);
    if (!INTEGER_SUFFIXES.contains(suffix)) {
      return unit.error(position, "invalid suffix {} on integer constant", suffix);
    }
    int valid = digits(text, start, radix);
    if (valid < end) {
      return unit.error(
          position,
          "invalid digit {} in " + (isBinary ? "binary" : "octal") + " constant",
          text.charAt(valid));
    }
    long value;
    try {
      value = Long.parseUnsignedLong(text, start, end, radix);
    } catch (NumberFormatException _) {
      return unit.error(
          position, "integer literal is too large to be represented in any integer type");
    }
    int bits = Long.SIZE - Long.numberOfLeadingZeros(value);
    boolean isUnsigned = suffix.contains("u");
    boolean mayBeUnsigned = isUnsigned || radix != 10;
    int size = suffix.contains("l") || bits > (mayBeUnsigned ? 32 : 31) ? 64 : 32;
    if (bits == 64 && !mayBeUnsigned) {
      unit.warning(
          position,
          "integer literal is too large to be represented in a signed integer type, interpreting as unsigned");
    }
    return Constants.literal(Scalar.integer(size, !isUnsigned && bits < size), value, position);
  }

  private Term real(String text, boolean isHex, Position position) {
    int radix = isHex ? 16 : 10;
    int end = digits(text, isHex ? 2 : 0, radix);
    end = text.startsWith(".", end) ? digits(text, end + 1, radix) : end;
    if (text.startsWith(isHex ? "p" : "e", end)) {
      int first = end + (text.startsWith("+", end + 1) || text.startsWith("-", end + 1) ? 2 : 1);
      end = digits(text, first, 10);
      if (end == first) {
        return unit.error(position, "exponent has no digits");
      }
    } else if (isHex) {
      return unit.error(position, "hexadecimal floating constant requires an exponent");
    }
    String suffix = text.substring(end);
    boolean isHalf = suffix.equals("h");
    if (isHalf && !unit.computesHalves) {
      return unit.types.halfArithmetic(position, "a constant of", Scalar.HALF);
    }
    if (suffix.equals("l")) {
      unit.warning(position, "'long double' is reserved in OpenCL; using 'double'");
    } else if (!suffix.isEmpty() && !suffix.equals("f") && !isHalf) {
      return unit.error(position, "invalid suffix {} on floating constant", suffix);
    }
    Scalar type =
        suffix.equals("f") || unit.options.singlePrecisionConstants()
            ? Scalar.FLOAT
            : Scalar.DOUBLE;
    String number = text.substring(0, end);
    try {
      if (isHalf) {
        return half(number, isHex, position);
      }
      double value = type == Scalar.FLOAT ? Float.parseFloat(number) : Double.parseDouble(number);
      if (Double.isInfinite(value)) {
        unit.warning(position, "magnitude of floating-point constant too large for type {}", type);
      }
      return new Term.Literal(type, Constant.real(type.ir(), value).bits(), position);
    } catch (NumberFormatException _) {
      return unit.error(position, "floating constant has no digits");
    }
  }

  private Term half(String number, boolean isHex, Position position) {
    double value = Double.parseDouble(number);
    short below = Halves.nearest(Math.nextDown(value));
    short above = Halves.nearest(Math.nextUp(value));
    // Where the nearest double is a tie between halves, the digits that it dropped decide.
    int side = below == above || value == 0 ? 0 : compare(number, isHex, new BigDecimal(value));
    short bits = side < 0 ? below : side > 0 ? above : Halves.nearest(value);
    if (Float.isInfinite(Float.float16ToFloat(bits))) {
      unit.warning(
          position, "magnitude of floating-point constant too large for type {}", Scalar.HALF);
    }
    return new Term.Literal(Scalar.HALF, bits, position);
  }

  /** Compares the exact value of a floating constant with another number. */
  private static int compare(String number, boolean isHex, BigDecimal other) {
    if (!isHex) {
      return new BigDecimal(number).compareTo(other);
    }
    int end = number.indexOf('p');
    int point = number.indexOf('.');
    int exponent =
        Integer.parseInt(number.substring(end + 1)) - (point < 0 ? 0 : 4 * (end - point - 1));
    var digits = new BigDecimal(new BigInteger(number.substring(2, end).replace(".", ""), 16));
    BigDecimal scale = BigDecimal.TWO.pow(Math.abs(exponent));
    return exponent < 0
        ? digits.compareTo(other.multiply(scale))
        : digits.multiply(scale).compareTo(other);
  }
}
