package dev.clove.compiler.preprocess;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clove.compiler.source.CompileException;
import dev.clove.compiler.source.Diagnostic;
import dev.clove.compiler.source.Diagnostics;
import dev.clove.compiler.source.Escape;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Evaluates the expression of an {@code #if}, after macro expansion, in 64 bits. */
final class Condition {
  /** How deep an expression may nest. */
  private static final int NESTING_LIMIT = 512;

  private static final Set<String> SUFFIXES = Set.of("", "u", "l", "ul", "lu", "ll", "ull", "llu");

  private record Value(long bits, boolean unsigned) {
    static Value of(boolean truth) {
      return new Value(truth ? 1 : 0, false);
    }

    boolean holds() {
      return bits != 0;
    }
  }

  private final List<Lexeme> tokens;
  private int at = 1;
  private int nesting;

  private Condition(List<Lexeme> tokens) {
    this.tokens = tokens;
  }

  /** The tokens start with the directive's name. A faulty condition is reported, and is false. */
  static boolean holds(List<Lexeme> tokens, Diagnostics diagnostics) {
    Condition condition = new Condition(tokens);
    try {
      Value value = condition.expression(true);
      if (!condition.peek().isEnd()) {
        throw error(condition.peek(), "expected an operator");
      }
      return value.holds();
    } catch (CompileException e) {
      Diagnostic fault = e.diagnostics().getFirst();
      diagnostics.error(fault.position(), fault.message());
      return false;
    }
  }

  // expression = conditional ("," conditional)*
  private Value expression(boolean live) {
    Value value = conditional(live);
    while (accept(",")) {
      value = conditional(live);
    }
    return value;
  }

  // conditional = binary ("?" expression ":" conditional)?
  private Value conditional(boolean live) {
    nesting++;
    Value value = binary(1, live);
    if (accept("?")) {
      Value then = expression(live && value.holds());
      expect(":");
      Value otherwise = conditional(live && !value.holds());
      value =
          new Value(
              value.holds() ? then.bits : otherwise.bits, then.unsigned || otherwise.unsigned);
    }
    nesting--;
    return value;
  }

  // binary = unary (operator binary)*, by precedence
  private Value binary(int weakest, boolean live) {
    Value left = unary(live);
    while (precedence(peek()) >= weakest) {
      Lexeme operator = tokens.get(at++);
      boolean needed = live && !operator.is(left.holds() ? "||" : "&&");
      nesting++;
      Value right = binary(precedence(operator) + 1, needed);
      nesting--;
      if (!right.holds() && (operator.is("/") || operator.is("%"))) {
        if (live) {
          throw error(operator, "division by zero");
        }
        right = new Value(1, right.unsigned);
      }
      left = apply(operator.text(), left, right);
    }
    return left;
  }

  private static int precedence(Lexeme operator) {
    return Precedence.of(operator.text());
  }

  private static Value apply(String operator, Value left, Value right) {
    long a = left.bits;
    long b = right.bits;
    boolean unsigned = left.unsigned || right.unsigned;
    int order = unsigned ? Long.compareUnsigned(a, b) : Long.compare(a, b);
    boolean shiftsOut = b < 0 || b >= Long.SIZE;
    return switch (operator) {
      case "||" -> Value.of(left.holds() || right.holds());
      case "&&" -> Value.of(left.holds() && right.holds());
      case "|" -> new Value(a | b, unsigned);
      case "^" -> new Value(a ^ b, unsigned);
      case "&" -> new Value(a & b, unsigned);
      case "==" -> Value.of(order == 0);
      case "!=" -> Value.of(order != 0);
      case "<" -> Value.of(order < 0);
      case ">" -> Value.of(order > 0);
      case "<=" -> Value.of(order <= 0);
      case ">=" -> Value.of(order >= 0);
      case "<<" -> new Value(shiftsOut ? 0 : a << b, left.unsigned);
      case ">>" ->
          left.unsigned
              ? new Value(shiftsOut ? 0 : a >>> b, true)
              : new Value(a >> (shiftsOut ? Long.SIZE - 1 : b), false);
      case "+" -> new Value(a + b, unsigned);
      case "-" -> new Value(a - b, unsigned);
      case "*" -> new Value(a * b, unsigned);
      case "/" -> new Value(unsigned ? Long.divideUnsigned(a, b) : a / b, unsigned);
      case "%" -> new Value(unsigned ? Long.remainderUnsigned(a, b) : a % b, unsigned);
      default -> throw new IllegalArgumentException(operator);
    };
  }

  // unary = ("+" | "-" | "~" | "!") unary | "(" expression ")" | number | character | name
  private Value unary(boolean live) {
    Lexeme token = peek();
    if (++nesting > NESTING_LIMIT) {
      throw error(token, "nesting deeper than the limit of " + NESTING_LIMIT);
    }
    at++;
    Value value =
        switch (token.text()) {
          case "+" -> unary(live);
          case "-" -> apply("-", Value.of(false), unary(live));
          case "~" -> apply("^", new Value(-1, false), unary(live));
          case "!" -> Value.of(!unary(live).holds());
          case "(" -> {
            Value inner = expression(live);
            expect(")");
            yield inner;
          }
          default -> constant(token);
        };
    nesting--;
    return value;
  }

  private Value constant(Lexeme token) {
    if (token.isName() && peek().is("(")) {
      throw error(token, "function-like macro '" + token.text() + "' is not defined");
    }
    return switch (token.kind()) {
      case NUMBER -> number(token);
      case CHARACTER -> character(token);
      case IDENTIFIER -> Value.of(token.is("true"));
      default -> throw error(token, "expected a value");
    };
  }

  private static Value number(Lexeme token) {
    String text = token.text().toLowerCase(Locale.ROOT);
    int radix =
        text.startsWith("0x") ? 16 : text.startsWith("0b") ? 2 : text.startsWith("0") ? 8 : 10;
    int start = radix == 16 || radix == 2 ? 2 : 0;
    int end = start;
    while (end < text.length() && Character.digit(text.charAt(end), radix) >= 0) {
      end++;
    }
    String suffix = text.substring(end);
    if (end == start || !SUFFIXES.contains(suffix)) {
      throw error(token, "'" + token.text() + "' is not an integer");
    }
    try {
      long bits = Long.parseUnsignedLong(text, start, end, radix);
      return new Value(bits, bits < 0 || suffix.contains("u"));
    } catch (NumberFormatException _) {
      throw error(token, token.text() + " does not fit 64 bits");
    }
  }

  private static Value character(Lexeme token) {
    String text = token.text();
    byte[] bytes =
        Escape.decode(
            text.substring(text.indexOf('\'') + 1, text.length() - 1),
            escape -> {
              if (!escape.isUnknown()) {
                throw error(token, escape.problem());
              }
            });
    if (bytes.length == 0) {
      throw error(token, "empty character constant");
    }
    if (!text.startsWith("L")) {
      return new Value(Escape.character(bytes), false);
    }
    return new Value(
        bytes.length == 1 ? bytes[0] & 0xff : new String(bytes, UTF_8).codePointAt(0), false);
  }

  private Lexeme peek() {
    return Lexeme.at(tokens, at);
  }

  private boolean accept(String punctuator) {
    boolean found = peek().is(punctuator);
    at += found ? 1 : 0;
    return found;
  }

  private void expect(String punctuator) {
    if (!accept(punctuator)) {
      throw error(peek(), "expected '" + punctuator + "'");
    }
  }

  private static CompileException error(Lexeme token, String problem) {
    return new CompileException(token.position(), problem + " in preprocessor expression");
  }
}
