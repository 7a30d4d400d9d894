package dev.clove.stencil.model;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Collectors;

/** The operators and functions of a formula. A condition is 1 or 0, and anything but 0 is true. */
public enum Operator {
  WHERE("where", 3),
  OR("||", 2, 1),
  AND("&&", 2, 2),
  EQUAL("==", 2, 3),
  UNEQUAL("!=", 2, 3),
  LESS("<", 2, 3),
  AT_MOST("<=", 2, 3),
  GREATER(">", 2, 3),
  AT_LEAST(">=", 2, 3),
  ADD("+", 2, 4),
  SUBTRACT("-", 2, 4),
  MULTIPLY("*", 2, 5),
  DIVIDE("/", 2, 5),
  MODULO("%", 2, 5),
  NEGATE("-", 1, 6),
  NOT("!", 1, 6),
  POW("pow", 2),
  MIN("min", 2),
  MAX("max", 2),
  ATAN2("atan2", 2),
  HYPOT("hypot", 2),
  ABS("abs", 1),
  SIGN("sign", 1),
  FLOOR("floor", 1),
  CEIL("ceil", 1),
  ROUND("round", 1),
  SQRT("sqrt", 1),
  CBRT("cbrt", 1),
  EXP("exp", 1),
  EXPM1("expm1", 1),
  LOG("log", 1),
  LOG1P("log1p", 1),
  LOG2("log2", 1),
  LOG10("log10", 1),
  SIN("sin", 1),
  COS("cos", 1),
  TAN("tan", 1),
  ASIN("asin", 1),
  ACOS("acos", 1),
  ATAN("atan", 1),
  SINH("sinh", 1),
  COSH("cosh", 1),
  TANH("tanh", 1),
  ERF("erf", 1),
  ERFC("erfc", 1);

  /** The precedence of a call or a name, which never needs parentheses. */
  public static final int PRIMARY = 7;

  private final String spelling;
  private final int arity;
  private final int precedence;

  Operator(String spelling, int arity) {
    this(spelling, arity, PRIMARY);
  }

  Operator(String spelling, int arity, int precedence) {
    this.spelling = spelling;
    this.arity = arity;
    this.precedence = precedence;
  }

  /** The function of this name. */
  public static Optional<Operator> function(String name) {
    return Arrays.stream(values())
        .filter(op -> op.isFunction() && op.spelling.equals(name))
        .findFirst();
  }

  /** The operator that stands between two operands with this spelling. */
  public static Optional<Operator> infix(String symbol) {
    return Arrays.stream(values())
        .filter(op -> !op.isFunction() && op.arity == 2 && op.spelling.equals(symbol))
        .findFirst();
  }

  /** The names of all functions, for a message. */
  public static String functions() {
    return Arrays.stream(values())
        .filter(Operator::isFunction)
        .map(Operator::spelling)
        .sorted()
        .collect(Collectors.joining(", "));
  }

  public String spelling() {
    return spelling;
  }

  /** Whether a function can have this many arguments. */
  public boolean takes(int count) {
    return chains() ? count >= arity : count == arity;
  }

  /** How many it can have, for a message. */
  public String arguments() {
    return arity == 1 ? "1 argument" : arity + (chains() ? " or more" : "") + " arguments";
  }

  /** Higher binds tighter. */
  public int precedence() {
    return precedence;
  }

  public boolean isFunction() {
    return precedence == PRIMARY;
  }

  /** Whether it may have more than two operands, which it then takes from left to right. */
  public boolean chains() {
    return switch (this) {
      case ADD, MULTIPLY, AND, OR, MIN, MAX -> true;
      default -> false;
    };
  }

  public boolean isComparison() {
    return precedence == LESS.precedence;
  }
}
