package dev.clove.math;

import static java.lang.Double.NaN;
import static java.lang.Double.POSITIVE_INFINITY;
import static java.lang.Math.PI;
import static java.lang.Math.abs;
import static java.lang.Math.copySign;

import java.math.BigDecimal;
import java.math.RoundingMode;

/** In doubles, the functions that the JDK lacks or whose special values differ in OpenCL. */
final class Models {
  private Models() {}

  static double pow(double x, double y) {
    return x == 1 || (x == -1 && Double.isInfinite(y)) ? 1 : StrictMath.pow(x, y);
  }

  static double powr(double x, double y) {
    boolean undefined = x < 0 || Double.isNaN(x) || (y == 0 && (x == 0 || Double.isInfinite(x)));
    return undefined ? NaN : StrictMath.pow(abs(x), y);
  }

  static double rootn(double x, double n) {
    boolean odd = n % 2 != 0;
    double size = n == 0 || (x < 0 && !odd) ? NaN : StrictMath.pow(abs(x), 1 / n);
    return odd ? copySign(size, x) : size;
  }

  static double sinpi(double x) {
    double r = Math.IEEEremainder(x, 2);
    double folded = abs(r) > 0.5 ? copySign(1, r) - r : r;
    return folded == 0 ? copySign(0, x) : StrictMath.sin(PI * folded);
  }

  static double cospi(double x) {
    return StrictMath.sin(PI * (0.5 - abs(Math.IEEEremainder(x, 2))));
  }

  static double asinh(double x) {
    double a = abs(x);
    double size =
        a > 0x1p60
            ? StrictMath.log(a) + StrictMath.log(2)
            : StrictMath.log1p(a + a * a / (1 + Math.sqrt(1 + a * a)));
    return copySign(size, x);
  }

  static double acosh(double x) {
    return x < 1 ? NaN : asinh(Math.sqrt(x - 1) * Math.sqrt(x + 1));
  }

  static double atanh(double x) {
    return copySign(StrictMath.log1p(2 * abs(x) / (1 - abs(x))) / 2, x);
  }

  static Exact erf(double x) {
    return abs(x) > 30 ? Exact.ONE.signedLike(x) : Exact.of(x).erf();
  }

  static Exact erfc(double x) {
    return abs(x) > 30 ? Exact.of(x < 0 ? 2 : 0) : Exact.of(x).erfc();
  }

  static double gammaSign(double x) {
    return x > 0 ? 1 : Double.isFinite(x) && x != Math.rint(x) ? Math.signum(sinpi(x)) : 0;
  }

  static double tgamma(double x) {
    if (x == 0 || gammaSign(x) == 0) {
      return x == 0 ? 1 / x : NaN;
    }
    return x > 200 ? POSITIVE_INFINITY : x < -200 ? 0 * gammaSign(x) : gamma(x).toDouble();
  }

  static Exact gamma(double x) {
    return Exact.of(x).logGamma().exp().signedLike(gammaSign(x));
  }

  static double lgamma(double x) {
    if (!Double.isFinite(x) || gammaSign(x) == 0) {
      return abs(x) + POSITIVE_INFINITY;
    }
    return x == 1 || x == 2 ? 0 : Exact.of(x).logGamma().toDouble();
  }

  static double trunc(double x) {
    return x < 0 ? Math.ceil(x) : Math.floor(x);
  }

  static double round(double x) {
    return abs(x - trunc(x)) >= 0.5 ? trunc(x) + Math.signum(x) : trunc(x);
  }

  static double logb(double x) {
    if (x == 0 || !Double.isFinite(x)) {
      return StrictMath.log(abs(x));
    }
    return abs(x) < 1 ? Math.getExponent(x * 0x1p64) - 64 : Math.getExponent(x);
  }

  static int frexpExponent(double x) {
    return Double.isFinite(logb(x)) ? (int) logb(x) + 1 : 0;
  }

  /** The exact product, rounded once, which {@link Math#scalb} does not promise of a denormal. */
  static double ldexp(double x, double n) {
    if (x == 0 || !Double.isFinite(x) || abs(n) > 2200) {
      return Math.scalb(x, (int) n);
    }
    BigDecimal power = new BigDecimal(n < 0 ? "0.5" : "2").pow((int) abs(n));
    return copySign(new BigDecimal(x).multiply(power).doubleValue(), x);
  }

  static double quotient(double x, double y) {
    if (!Double.isFinite(x) || !Double.isFinite(y) || y == 0) {
      return 0;
    }
    BigDecimal nearest = new BigDecimal(x).divide(new BigDecimal(y), 0, RoundingMode.HALF_EVEN);
    return nearest.signum() * (nearest.toBigInteger().abs().intValue() & 127);
  }

  static double fmax(double x, double y) {
    return Double.isNaN(x) || x < y ? y : x;
  }

  static double fmin(double x, double y) {
    return Double.isNaN(x) || y < x ? y : x;
  }
}
