package dev.clove.compiler.runtime;

/**
 * The rare cases of the math built-ins, which the library reaches as {@code __native_NAME}, one
 * work-item at a time. Each gives the same bits on every JVM, interpreted or compiled. Names are
 * unique, since a call finds its method by name alone.
 */
public final class Natives {
  private Natives() {}

  /** The sine of an argument too large for the inline reduction. */
  public static double sin(double x) {
    return StrictMath.sin(x);
  }

  /** The cosine of an argument too large for the inline reduction. */
  public static double cos(double x) {
    return StrictMath.cos(x);
  }

  /** The tangent of an argument too large for the inline reduction. */
  public static double tan(double x) {
    return StrictMath.tan(x);
  }

  /** The exact remainder of a truncating division, whatever the size of the quotient. */
  public static double fmod(double x, double y) {
    return x % y;
  }
}
