package dev.clove.compiler.preprocess;

/** How tightly C's binary operators bind, in {@code #if} and in the language alike. */
public final class Precedence {
  private Precedence() {}

  /** A higher number binds tighter, and 0 is no binary operator. */
  public static int of(String operator) {
    return switch (operator) {
      case "||" -> 1;
      case "&&" -> 2;
      case "|" -> 3;
      case "^" -> 4;
      case "&" -> 5;
      case "==", "!=" -> 6;
      case "<", ">", "<=", ">=" -> 7;
      case "<<", ">>" -> 8;
      case "+", "-" -> 9;
      case "*", "/", "%" -> 10;
      default -> 0;
    };
  }
}
