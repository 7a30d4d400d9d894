package dev.clove.stencil.generate;

import dev.clove.Scalar;
import dev.clove.stencil.model.Reducer;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;

/**
 * The arithmetic of a reduction, in kernels and on the host. A total stands for some of the points,
 * and totals are combined into larger ones.
 *
 * <p>The total of a 2-norm is the sum of the squares, where its type holds that. Otherwise the loop
 * runs again on scaled values, and the total is minus the norm itself.
 */
public record Totals(Reducer reducer, Scalar type) {
  /** Writes a loop, in whose body it hands each item to the consumer, as C without side effects. */
  interface Loop extends Consumer<Consumer<String>> {}

  /** Declares {@code total}, as that of a loop over points. */
  void ofValues(KernelText kernel, Loop values) {
    write(
        kernel,
        values,
        switch (reducer) {
          case SUM, MEAN, MIN, MAX -> "value";
          case NORM1, NORMINF -> "fabs(value)";
          case NORM2 -> "value * value";
        },
        "(value * scale) * (value * scale)");
  }

  /** Declares {@code total}, as that of a loop over other totals. */
  void ofTotals(KernelText kernel, Loop loop) {
    write(
        kernel,
        loop,
        reducer == Reducer.NORM2 ? "value < 0 ? value * value : value" : "value",
        "(value * scale) * (value < 0 ? value * scale : scale)");
  }

  private void write(KernelText kernel, Loop loop, String term, String scaledTerm) {
    Code code = kernel.body();
    code.line(type + " total = " + literal(neutral()) + ";");
    accumulate(kernel, loop, term);
    if (reducer != Reducer.NORM2) {
      return;
    }
    code.block(
        "if (total < %s || total == %s)"
            .formatted(literal(leastSum()), literal(Double.POSITIVE_INFINITY)),
        () -> {
          String up = literal(magnification());
          String down = literal(1 / magnification());
          code.line("const %s scale = total < 1 ? %s : %s;".formatted(type, up, down));
          code.line("total = 0;");
          accumulate(kernel, loop, scaledTerm);
          code.line("total = -sqrt(total) * (scale < 1 ? %s : %s);".formatted(up, down));
        });
  }

  private void accumulate(KernelText kernel, Loop loop, String term) {
    String statement =
        switch (reducer) {
          case SUM, MEAN, NORM1, NORM2 -> "total += " + term + ";";
          case MIN, MAX, NORMINF ->
              "total = %s(total, %s);"
                  .formatted(Expressions.extremum(kernel, reducer != Reducer.MIN, type), term);
        };
    loop.accept(
        value -> {
          kernel.body().line("const " + type + " value = " + value + ";");
          kernel.body().line(statement);
        });
  }

  /** The result as C, from the {@code total} of all points. */
  String result(double points) {
    return switch (reducer) {
      case SUM, MIN, MAX, NORM1, NORMINF -> "total";
      case MEAN -> "total / " + literal(points);
      case NORM2 -> "total > 0 ? sqrt(total) : fabs(total)";
    };
  }

  /** The result, from the total of all points. */
  public double result(double total, double points) {
    return switch (reducer) {
      case SUM, MIN, MAX, NORM1, NORMINF -> total;
      case MEAN -> total / points;
      case NORM2 -> norm(total);
    };
  }

  /** Puts totals together, in their order. */
  public double combine(DoubleStream totals) {
    return switch (reducer) {
      case SUM, MEAN, NORM1 -> totals.reduce(neutral(), Double::sum);
      case MIN -> totals.reduce(neutral(), Math::min);
      case MAX, NORMINF -> totals.reduce(neutral(), Math::max);
      case NORM2 -> totals.reduce(neutral(), Totals::addSquares);
    };
  }

  private static double addSquares(double first, double second) {
    double sum = first + second;
    boolean beyond = Math.min(first, second) < 0 || sum == Double.POSITIVE_INFINITY;
    return beyond ? -Math.hypot(norm(first), norm(second)) : sum;
  }

  private static double norm(double total) {
    return total > 0 ? Math.sqrt(total) : Math.abs(total);
  }

  private double neutral() {
    return switch (reducer) {
      case SUM, MEAN, NORM1, NORM2, NORMINF -> 0;
      case MIN -> Double.POSITIVE_INFINITY;
      case MAX -> Double.NEGATIVE_INFINITY;
    };
  }

  /** In a sum of at least this, the squares that underflowed would not have shown. */
  private double leastSum() {
    return type == Scalar.FLOAT ? 0x1p-80 : 0x1p-900;
  }

  /** Brings the squares of the least numbers into range, as its inverse does the greatest. */
  private double magnification() {
    return type == Scalar.FLOAT ? 0x1p90 : 0x1p600;
  }

  private String literal(double value) {
    return Expressions.literal(value, type);
  }
}
