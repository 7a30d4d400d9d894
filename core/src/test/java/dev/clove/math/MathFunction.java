package dev.clove.math;

import dev.clove.math.Inputs.Domain;
import dev.clove.math.Inputs.Point;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleFunction;
import java.util.function.DoubleUnaryOperator;

/**
 * A built-in under test.
 *
 * @param call an expression in {@code x} and {@code y}, or {@code n} for y as an int; it may use
 *     the variables {@code part} and {@code count}
 * @param bound the error allowed, in ulps; 0 asks for the model's very result
 * @param model the result in doubles: the special values, and the reference for floats
 * @param exact the reference for doubles where the result is ordinary, or null if the model is
 * @param floor the least size at which an ulp is taken, for a result that may cancel
 */
record MathFunction(
    String call,
    double bound,
    Domain domain,
    DoubleBinaryOperator model,
    Reference exact,
    double floor) {

  /** A function of two doubles, to many digits. */
  interface Reference {
    Exact at(double x, double y);
  }

  static MathFunction unary(
      String call,
      double bound,
      Domain domain,
      DoubleUnaryOperator model,
      DoubleFunction<Exact> exact) {
    return binary(call, bound, domain, (x, _) -> model.applyAsDouble(x), (x, _) -> exact.apply(x));
  }

  static MathFunction binary(
      String call, double bound, Domain domain, DoubleBinaryOperator model, Reference exact) {
    return new MathFunction(call, bound, domain, model, exact, 0);
  }

  static MathFunction rounded(String call, DoubleUnaryOperator model) {
    return rounded(call, Domain.NEAR, (x, _) -> model.applyAsDouble(x));
  }

  static MathFunction rounded(String call, Domain domain, DoubleBinaryOperator model) {
    return binary(call, 0, domain, model, null);
  }

  /** The same function under another name and bound. */
  MathFunction as(String otherCall, double otherBound) {
    return new MathFunction(otherCall, otherBound, domain, model, exact, floor);
  }

  MathFunction withFloor(double size) {
    return new MathFunction(call, bound, domain, model, exact, size);
  }

  /** The error in ulps. It is infinite if a prescribed result is missed, even by a zero's sign. */
  double error(Precision precision, Point point, double result) {
    double expected = model.applyAsDouble(point.x(), point.y());
    double nearest = precision.round(expected);
    boolean prescribed =
        bound == 0 || isSpecial(point.x()) || isSpecial(point.y()) || !Double.isFinite(nearest);
    boolean same = Double.compare(result, nearest) == 0;
    if (prescribed || (expected == 0 && same)) {
      return same ? 0 : Double.POSITIVE_INFINITY;
    }
    if (precision == Precision.FLOAT && Double.isInfinite(result)) {
      // An overflow counts as the next number after the largest.
      return Math.abs(Math.copySign(0x1p128, result) - expected) / precision.ulp(expected);
    }
    if (!Double.isFinite(result) || (expected == 0 && Math.abs(result) != precision.ulp(0))) {
      return Double.POSITIVE_INFINITY;
    }
    if (precision == Precision.FLOAT) {
      return Math.abs(result - expected) / precision.ulp(Math.max(floor, Math.abs(expected)));
    }
    Exact truth = exact.at(point.x(), point.y());
    double ulp = precision.ulp(Math.max(floor, Math.abs(truth.toDouble())));
    return Exact.of(result).minus(truth).abs().over(ulp).toDouble();
  }

  private static boolean isSpecial(double number) {
    return number == 0 || !Double.isFinite(number);
  }

  @Override
  public String toString() {
    return call;
  }
}
