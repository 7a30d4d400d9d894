package dev.clove.math;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;

/** Seeded arguments for a function: the special values first, and then a mixture of scales. */
final class Inputs {
  /** Where a function is most likely to go wrong. */
  enum Domain {
    /** One argument, from 0 to a few. */
    NEAR,
    /** One argument, out to where an exponential or a gamma function leaves the range. */
    WIDE,
    /** One argument, often next to a multiple of a quarter turn. */
    ANGLE,
    /** Two arguments, often with a small whole or half quotient. */
    PAIR,
    /** A base and an exponent whose power spans the range. */
    POWER,
    /** A number and an int. */
    INTEGER
  }

  record Point(double x, double y) {}

  private final Precision precision;
  private final SplittableRandom random = new SplittableRandom(754);

  private Inputs(Precision precision) {
    this.precision = precision;
  }

  static List<Point> of(Domain domain, Precision precision, int count) {
    Inputs inputs = new Inputs(precision);
    List<Point> points = new ArrayList<>();
    double[] seconds =
        switch (domain) {
          case NEAR, WIDE, ANGLE -> new double[] {1};
          case PAIR, POWER -> inputs.specials();
          case INTEGER ->
              new double[] {
                0,
                1,
                -1,
                2,
                -2,
                3,
                -3,
                150,
                -150,
                1075,
                -1075,
                2098,
                -2098,
                16777217,
                Integer.MAX_VALUE,
                Integer.MIN_VALUE
              };
        };
    for (double x : inputs.specials()) {
      for (double y : seconds) {
        points.add(new Point(x, y));
      }
    }
    while (points.size() < count) {
      points.add(inputs.sample(domain));
    }
    return points;
  }

  private double[] specials() {
    double whole = Math.scalb(1.0, precision.fractionBits);
    double least = precision.ulp(0);
    double most = precision.nextAfter(Double.POSITIVE_INFINITY, 0);
    return DoubleStream.concat(
            DoubleStream.of(
                    0,
                    least,
                    least * whole,
                    precision.nextAfter(0.5, 0),
                    0.5,
                    1,
                    1.5,
                    2,
                    3,
                    whole - 0.5,
                    whole + 1,
                    2 * whole,
                    most,
                    Double.POSITIVE_INFINITY)
                .flatMap(x -> DoubleStream.of(x, -x)),
            DoubleStream.of(Double.NaN))
        .toArray();
  }

  private Point sample(Domain domain) {
    double x = number();
    double y = number();
    double range = precision.maxExponent + precision.fractionBits + 4;
    boolean aimed = random.nextBoolean();
    Point point =
        switch (domain) {
          case NEAR -> new Point(x, 1);
          case WIDE ->
              new Point(aimed ? signed(range * StrictMath.pow(random.nextDouble(), 2)) : x, 1);
          case ANGLE ->
              new Point(
                  aimed ? Math.rint(scale(0, 2 * precision.fractionBits)) * Math.PI / 2 : x, 1);
          case PAIR -> new Point(aimed ? precision.round(y) * Math.rint(scale(0, 12)) / 2 : x, y);
          case POWER ->
              aimed
                  ? new Point(Math.abs(x), exponent(x, range))
                  : new Point(x, random.nextBoolean() ? y : Math.rint(y));
          case INTEGER -> new Point(x, aimed ? exponent(x, range) : scale(0, 12));
        };
    return new Point(
        precision.round(point.x),
        domain == Domain.INTEGER ? (int) point.y : precision.round(point.y));
  }

  /** An exponent that takes {@code base} anywhere up to 2 to the {@code range}, or down as far. */
  private double exponent(double base, double range) {
    return random.nextDouble(-range, range) * StrictMath.log(2) / StrictMath.log(Math.abs(base));
  }

  private double number() {
    return switch (random.nextInt(8)) {
      case 0 -> precision.anyBits(random);
      case 1 -> scale(-30, 45);
      case 2 -> signed(1 + scale(-precision.fractionBits, 0));
      case 3 ->
          random.nextInt(4) == 0
              ? scale(0, precision.fractionBits + 4) * precision.ulp(0)
              : random.nextDouble(-30, 30);
      case 4, 5 -> random.nextDouble(-1, 1);
      default -> random.nextDouble(-4, 4);
    };
  }

  /** A number of either sign whose binary logarithm is uniform. */
  private double scale(int lowest, int highest) {
    return signed(StrictMath.pow(2, random.nextDouble(lowest, highest)));
  }

  private double signed(double size) {
    return random.nextBoolean() ? size : -size;
  }
}
