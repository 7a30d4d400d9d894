package dev.clove.math;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Elementary functions to some 25 digits, with no limit on the exponent. */
record Exact(BigDecimal value) {
  private static final MathContext DIGITS = new MathContext(40);

  /** Enough to take a multiple of pi from the largest double. */
  private static final MathContext PI_DIGITS = new MathContext(400);

  private static final BigDecimal LONG_PI =
      arccotangent(5)
          .multiply(BigDecimal.valueOf(16))
          .subtract(arccotangent(239).multiply(BigDecimal.valueOf(4)));

  static final Exact ONE = of(1);
  static final Exact PI = new Exact(LONG_PI.round(DIGITS));
  static final Exact LN2 = of(2).log();
  static final Exact LN10 = of(10).log();

  /** The Bernoulli numbers B2, B4 and so on, as numerator and denominator. */
  private static final int[][] BERNOULLI = {
    {1, 6}, {-1, 30}, {1, 42}, {-1, 30}, {5, 66}, {-691, 2730}, {7, 6}, {-3617, 510}
  };

  static Exact of(double number) {
    return new Exact(new BigDecimal(number));
  }

  private static BigDecimal arccotangent(int n) {
    BigDecimal sum = BigDecimal.ZERO;
    BigDecimal power = BigDecimal.ONE.divide(BigDecimal.valueOf(n), PI_DIGITS);
    for (int k = 1; k < 600; k += 2) {
      sum = sum.add(power.divide(BigDecimal.valueOf(k), PI_DIGITS), PI_DIGITS);
      power = power.divide(BigDecimal.valueOf((long) -n * n), PI_DIGITS);
    }
    return sum;
  }

  double toDouble() {
    return value.doubleValue();
  }

  Exact plus(Exact other) {
    return new Exact(value.add(other.value, DIGITS));
  }

  Exact plus(double other) {
    return plus(of(other));
  }

  Exact minus(Exact other) {
    return plus(other.negated());
  }

  Exact times(Exact other) {
    return new Exact(value.multiply(other.value, DIGITS));
  }

  Exact times(double other) {
    return times(of(other));
  }

  Exact over(Exact other) {
    return new Exact(value.divide(other.value, DIGITS));
  }

  Exact over(double other) {
    return over(of(other));
  }

  Exact negated() {
    return new Exact(value.negate());
  }

  Exact abs() {
    return new Exact(value.abs());
  }

  Exact signedLike(double other) {
    return other < 0 ? abs().negated() : abs();
  }

  Exact squared() {
    return times(this);
  }

  Exact sqrt() {
    return new Exact(value.sqrt(DIGITS));
  }

  /** Whether adding {@code term} no longer matters. */
  private boolean absorbs(Exact term) {
    return term.value.abs().compareTo(value.abs().scaleByPowerOfTen(-36)) <= 0;
  }

  Exact expm1() {
    if (Math.abs(toDouble()) > 0.125) {
      Exact half = times(0.5).expm1();
      return half.times(half.plus(2));
    }
    Exact sum = this;
    Exact term = this;
    for (int k = 2; !sum.absorbs(term); k++) {
      term = term.times(this).over(k);
      sum = sum.plus(term);
    }
    return sum;
  }

  Exact exp() {
    return value.signum() < 0 ? ONE.over(negated().exp()) : expm1().plus(1);
  }

  /** A Newton step from the double logarithm. */
  Exact log1p() {
    if (Math.abs(toDouble()) > 0.5) {
      return plus(1).log();
    }
    Exact guess = of(StrictMath.log1p(toDouble()));
    Exact back = guess.expm1();
    return guess.plus(minus(back).over(back.plus(1)));
  }

  Exact log() {
    int decade = value.precision() - value.scale() - 1;
    double digits = value.scaleByPowerOfTen(-decade).doubleValue();
    Exact guess = of(StrictMath.log(digits) + decade * StrictMath.log(10));
    return guess.plus(over(guess.exp()).plus(-1).log1p());
  }

  Exact pow(Exact exponent) {
    return log().times(exponent).exp();
  }

  Exact sin() {
    BigDecimal turns = value.divide(LONG_PI, 0, RoundingMode.HALF_EVEN);
    Exact rest = new Exact(value.subtract(turns.multiply(LONG_PI), DIGITS));
    Exact ratio = rest.squared().negated();
    Exact sum = rest;
    Exact term = rest;
    for (int k = 2; !sum.absorbs(term); k += 2) {
      term = term.times(ratio).over(k * (k + 1.0));
      sum = sum.plus(term);
    }
    return turns.toBigInteger().testBit(0) ? sum.negated() : sum;
  }

  Exact cos() {
    return new Exact(value.add(LONG_PI.multiply(new BigDecimal("0.5")))).sin();
  }

  /** This times pi, to as many digits as {@link #sin} may need. */
  Exact halfTurns() {
    return new Exact(value.multiply(LONG_PI));
  }

  /** The angle of (x, this), by a Newton step from the double one. */
  Exact atan2(Exact x) {
    Exact guess = of(StrictMath.atan2(toDouble(), x.toDouble()));
    Exact sine = guess.sin();
    Exact cosine = guess.cos();
    return guess.plus(times(cosine).minus(x.times(sine)).over(x.times(cosine).plus(times(sine))));
  }

  /** The square root of 1 less this squared. */
  Exact complement() {
    return plus(1).times(ONE.minus(this)).sqrt();
  }

  Exact erf() {
    if (Math.abs(toDouble()) >= 4) {
      return ONE.minus(abs().erfc()).signedLike(toDouble());
    }
    Exact ratio = squared().times(2);
    Exact sum = this;
    Exact term = this;
    for (int k = 3; !sum.absorbs(term); k += 2) {
      term = term.times(ratio).over(k);
      sum = sum.plus(term);
    }
    return sum.times(2).times(gaussian());
  }

  Exact erfc() {
    if (toDouble() < 4) {
      return ONE.minus(erf());
    }
    Exact fraction = this;
    for (int k = 60; k > 0; k--) {
      fraction = plus(of(k / 2.0).over(fraction));
    }
    return gaussian().over(fraction);
  }

  private Exact gaussian() {
    return squared().negated().exp().over(PI.sqrt());
  }

  /** The logarithm of the size of the gamma function, by reflection and Stirling's series. */
  Exact logGamma() {
    if (value.signum() < 0) {
      return PI.over(halfTurns().sin().times(this)).abs().log().minus(negated().logGamma());
    }
    Exact x = this;
    Exact factors = ONE;
    for (; x.toDouble() < 90; x = x.plus(1)) {
      factors = factors.times(x);
    }
    Exact sum = x.plus(-0.5).times(x.log()).minus(x).plus(PI.times(2).sqrt().over(factors).log());
    Exact power = x;
    for (int i = 0; i < BERNOULLI.length; i++) {
      double divisor = BERNOULLI[i][1] * (2.0 * i + 2) * (2 * i + 1);
      sum = sum.plus(of(BERNOULLI[i][0]).over(power.times(divisor)));
      power = power.times(x.squared());
    }
    return sum;
  }
}
