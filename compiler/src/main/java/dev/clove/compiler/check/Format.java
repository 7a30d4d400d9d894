package dev.clove.compiler.check;

import dev.clove.compiler.ir.Op;
import dev.clove.compiler.source.Position;
import dev.clove.compiler.typed.CType;
import dev.clove.compiler.typed.CType.Pointer;
import dev.clove.compiler.typed.CType.Special;
import dev.clove.compiler.typed.Numeric;
import dev.clove.compiler.typed.Scalar;
import dev.clove.compiler.typed.Term;
import dev.clove.compiler.typed.Vector;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;

/**
 * Checks one call of {@code printf}. What comes out is a format and operands that agree, whatever
 * the program wrote: a scalar is an int, a long, a double or a pointer, and a vector's conversion
 * has the length modifier of its components.
 */
final class Format {
  private static final Set<String> LENGTHS = Set.of("", "hh", "h", "hl", "l", "ll", "z", "t", "j");

  /** The most values of one call, counting each component of a vector. */
  private static final int VALUE_LIMIT = 256;

  private final Unit unit;
  private final Deque<Term> arguments;
  private final Position position;
  private final StringBuilder checked = new StringBuilder();
  private final List<Term> operands = new ArrayList<>();
  private String format = "";
  private int at;

  Format(Unit unit, List<Term> arguments, Position position) {
    this.unit = unit;
    this.arguments = new ArrayDeque<>(arguments);
    this.position = position;
  }

  Term check() {
    String text = arguments.isEmpty() ? null : Folder.text(arguments.removeFirst());
    if (text == null) {
      return unit.error(
          position, "the format of 'printf' must be a string that is known at compile time");
    }
    format = text;
    while (at < format.length()) {
      if (format.startsWith("%%", at)) {
        checked.append("%%");
        at += 2;
      } else if (format.charAt(at) != '%') {
        checked.append(format.charAt(at++));
      } else if (!conversion()) {
        return new Term.Invalid(position);
      }
    }
    if (operands.stream().mapToInt(operand -> operand.type().ir().width()).sum() > VALUE_LIMIT) {
      return unit.error(position, "this 'printf' has more values than the limit of " + VALUE_LIMIT);
    }
    Term call =
        new Term.Primitive(Special.VOID, new Op.Print(checked.toString()), operands, position);
    if (!arguments.isEmpty()) {
      unit.warning(arguments.getFirst().position(), "data argument not used by format string");
    }
    for (Term unused : arguments) {
      call = new Term.Sequence(Special.VOID, unused, call, position);
    }
    return new Term.Sequence(Scalar.INT, call, new Term.Literal(Scalar.INT, 0, position), position);
  }

  private String take(String characters) {
    int start = at;
    while (at < format.length() && characters.indexOf(format.charAt(at)) >= 0) {
      at++;
    }
    return format.substring(start, at);
  }

  private boolean accept(String character) {
    boolean found = format.startsWith(character, at);
    at += found ? 1 : 0;
    return found;
  }

  /** A number of at most six digits, or else -1 or {@code absent}. */
  private int number(int absent) {
    String digits = take("0123456789");
    return digits.isEmpty() ? absent : digits.length() > 6 ? -1 : Integer.parseInt(digits);
  }

  // conversion = "%" flags width? ("." precision)? ("v" count)? length? letter
  private boolean conversion() {
    int start = at++;
    boolean isLeft = take("-+ #0").contains("-");
    int width = number(0);
    int precision = accept(".") ? number(0) : Integer.MAX_VALUE;
    String head = format.substring(start, at);
    int count = accept("v") ? number(0) : 1;
    String length = take("hlztj");
    char letter = at < format.length() ? format.charAt(at++) : ' ';
    String written = format.substring(start, at);
    boolean isNumber = "diouxXfFeEgGaA".indexOf(letter) >= 0;
    if (!(isNumber || ("csp".indexOf(letter) >= 0 && count == 1))
        || (count != 1 && !Vector.WIDTHS.contains(count))
        || Math.min(width, precision) < 0
        || !LENGTHS.contains(length)) {
      unit.error(position, "{} is not a conversion of OpenCL's 'printf'", written);
      return false;
    }
    Term argument = arguments.pollFirst();
    if (argument == null) {
      unit.warning(position, "more '%' conversions than data arguments");
      checked.append('%').append(written);
      return true;
    }
    String text = letter == 's' ? Folder.text(argument) : null;
    if (text != null) {
      String cut = text.substring(0, Math.min(precision, text.length()));
      String padding = " ".repeat(Math.max(width - cut.length(), 0));
      checked.append((isLeft ? cut + padding : padding + cut).replace("%", "%%"));
      return true;
    }
    if (letter == 's') {
      unit.error(
          argument.position(),
          "the operand of {} must be a string that is known at compile time",
          written);
      return false;
    }
    return operand(argument, head, count, length, letter, written);
  }

  private boolean operand(
      Term argument, String head, int count, String length, char letter, String written) {
    boolean isFloat = "fFeEgGaA".indexOf(letter) >= 0;
    CType given = argument.type();
    if (letter == 'p' && given instanceof Pointer) {
      checked.append(head).append('p');
      operands.add(argument);
      return true;
    }
    CType actual = given instanceof Pointer && !isFloat ? Scalar.ULONG : given;
    if (letter == 'p' || !(actual instanceof Numeric type) || type.width() != count) {
      unit.error(
          argument.position(), "format specifies {} but the argument has type {}", written, given);
      return false;
    }
    Scalar element = type.element();
    int bits =
        switch (length) {
          case "" -> count > 1 ? element.bits() : 32;
          case "hh" -> 8;
          case "h" -> 16;
          case "hl" -> 32;
          default -> letter == 'c' ? 32 : 64;
        };
    boolean sizeAgrees =
        count > 1 ? bits == element.bits() : isFloat || (bits == 64) == (element.bits() == 64);
    if (element.isFloat() != isFloat || !sizeAgrees || given instanceof Pointer) {
      unit.warning(
          argument.position(), "format specifies {} but the argument has type {}", written, given);
    }
    Scalar passed;
    if (isFloat) {
      passed = count > 1 && bits < 64 ? Scalar.FLOAT : Scalar.DOUBLE;
      bits = count > 1 ? passed.bits() : 32;
    } else {
      passed = Scalar.integer(count > 1 ? bits : Math.max(bits, 32), true);
    }
    String modifier =
        bits == 8 ? "hh" : bits == 16 ? "h" : bits == 64 ? "l" : count > 1 ? "hl" : "";
    checked.append(head).append(count > 1 ? "v" + count : "").append(modifier).append(letter);
    operands.add(Conversions.convert(argument, Numeric.of(passed, count)));
    return true;
  }
}
