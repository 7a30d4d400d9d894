package dev.clove.math;

import static dev.clove.math.Exact.LN10;
import static dev.clove.math.Exact.LN2;
import static dev.clove.math.Exact.ONE;
import static dev.clove.math.Exact.PI;
import static dev.clove.math.Inputs.Domain.ANGLE;
import static dev.clove.math.Inputs.Domain.INTEGER;
import static dev.clove.math.Inputs.Domain.NEAR;
import static dev.clove.math.Inputs.Domain.PAIR;
import static dev.clove.math.Inputs.Domain.POWER;
import static dev.clove.math.Inputs.Domain.WIDE;
import static dev.clove.math.MathFunction.binary;
import static dev.clove.math.MathFunction.rounded;
import static dev.clove.math.MathFunction.unary;
import static java.lang.Math.abs;
import static java.lang.Math.copySign;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The math built-ins with the bounds of OpenCL 1.2 section 7.4, in groups that share a kernel. */
enum Family {
  EXPONENTIAL,
  POWERS,
  TRIGONOMETRIC,
  INVERSE_TRIGONOMETRIC,
  HYPERBOLIC,
  SPECIAL,
  REMAINDER,
  REPRESENTATION;

  private static final Set<String> REDUCED =
      Set.of(
          "cos", "exp", "exp2", "exp10", "log", "log2", "log10", "powr", "rsqrt", "sin", "sqrt",
          "tan");

  List<MathFunction> functions(Precision precision) {
    List<MathFunction> full =
        switch (this) {
          case EXPONENTIAL -> exponential();
          case POWERS -> powers(precision);
          case TRIGONOMETRIC -> trigonometric();
          case INVERSE_TRIGONOMETRIC -> inverseTrigonometric();
          case HYPERBOLIC -> hyperbolic();
          case SPECIAL -> special();
          case REMAINDER -> remainder();
          case REPRESENTATION -> representation(precision);
        };
    List<MathFunction> all = new ArrayList<>(full);
    for (MathFunction function : full) {
      String call = function.call();
      if (precision == Precision.FLOAT && REDUCED.contains(call.substring(0, call.indexOf('(')))) {
        all.add(function.as("half_" + call, 8192));
        all.add(function.as("native_" + call, 8192));
      }
    }
    return all;
  }

  private static Exact at(double x) {
    return Exact.of(x);
  }

  private static List<MathFunction> exponential() {
    return List.of(
        unary("exp(x)", 3, WIDE, StrictMath::exp, x -> at(x).exp()),
        unary("exp2(x)", 3, WIDE, x -> StrictMath.pow(2, x), x -> at(x).times(LN2).exp()),
        unary("exp10(x)", 3, WIDE, x -> StrictMath.pow(10, x), x -> at(x).times(LN10).exp()),
        unary("expm1(x)", 3, WIDE, StrictMath::expm1, x -> at(Math.max(x, -100)).expm1()),
        unary("log(x)", 3, NEAR, StrictMath::log, x -> at(x).log()),
        unary(
            "log2(x)",
            3,
            NEAR,
            x -> StrictMath.log(x) / StrictMath.log(2),
            x -> at(x).log().over(LN2)),
        unary("log10(x)", 3, NEAR, StrictMath::log10, x -> at(x).log().over(LN10)),
        unary("log1p(x)", 2, NEAR, StrictMath::log1p, x -> at(x).log1p()));
  }

  private static List<MathFunction> powers(Precision precision) {
    MathFunction.Reference power = (x, y) -> at(x).abs().pow(at(y)).signedLike(Models.pow(x, y));
    List<MathFunction> all =
        new ArrayList<>(
            List.of(
                binary("pow(x, y)", 16, POWER, Models::pow, power),
                binary("powr(x, y)", 16, POWER, Models::powr, power),
                binary("pown(x, n)", 16, INTEGER, Models::pow, power),
                binary(
                    "rootn(x, n)",
                    16,
                    INTEGER,
                    Models::rootn,
                    (x, n) -> at(x).abs().pow(ONE.over(n)).signedLike(x)),
                rounded("sqrt(x)", Math::sqrt),
                unary("rsqrt(x)", 2, NEAR, x -> 1 / Math.sqrt(x), x -> ONE.over(at(x).sqrt())),
                unary(
                    "cbrt(x)",
                    2,
                    NEAR,
                    StrictMath::cbrt,
                    x -> at(x).abs().pow(ONE.over(3)).signedLike(x)),
                binary(
                    "hypot(x, y)",
                    4,
                    PAIR,
                    StrictMath::hypot,
                    (x, y) -> at(x).squared().plus(at(y).squared()).sqrt())));
    for (String prefix :
        precision == Precision.FLOAT ? List.of("half_", "native_") : List.<String>of()) {
      all.add(rounded(prefix + "recip(x)", x -> 1 / x));
      all.add(rounded(prefix + "divide(x, y)", PAIR, (x, y) -> x / y));
    }
    return all;
  }

  private static List<MathFunction> trigonometric() {
    MathFunction sine = unary("sin(x)", 4, ANGLE, StrictMath::sin, x -> at(x).sin());
    MathFunction cosine = unary("cos(x)", 4, ANGLE, StrictMath::cos, x -> at(x).cos());
    return List.of(
        sine,
        cosine,
        sine.as("sincos(x, &part)", 4),
        cosine.as("sincos(x, &part), part", 4),
        unary("tan(x)", 5, ANGLE, StrictMath::tan, x -> at(x).sin().over(at(x).cos())),
        unary("sinpi(x)", 4, NEAR, Models::sinpi, x -> at(x).halfTurns().sin()),
        unary("cospi(x)", 4, NEAR, Models::cospi, x -> at(x).halfTurns().cos()),
        unary(
            "tanpi(x)",
            6,
            NEAR,
            x -> Models.sinpi(x) / Models.cospi(x),
            x -> at(x).halfTurns().sin().over(at(x).halfTurns().cos())));
  }

  private static List<MathFunction> inverseTrigonometric() {
    List<MathFunction> all = new ArrayList<>();
    for (MathFunction radians :
        List.of(
            unary("asin(x)", 4, NEAR, StrictMath::asin, x -> at(x).atan2(at(x).complement())),
            unary("acos(x)", 4, NEAR, StrictMath::acos, x -> at(x).complement().atan2(at(x))),
            unary("atan(x)", 5, NEAR, StrictMath::atan, x -> at(x).atan2(ONE)),
            binary("atan2(x, y)", 6, PAIR, StrictMath::atan2, (x, y) -> at(x).atan2(at(y))))) {
      all.add(radians);
      all.add(
          binary(
              radians.call().replace("(", "pi("),
              Math.max(5, radians.bound()),
              radians.domain(),
              (x, y) -> radians.model().applyAsDouble(x, y) / Math.PI,
              (x, y) -> radians.exact().at(x, y).over(PI)));
    }
    return all;
  }

  private static List<MathFunction> hyperbolic() {
    return List.of(
        unary(
            "sinh(x)", 4, WIDE, StrictMath::sinh, x -> at(x).expm1().minus(at(-x).expm1()).over(2)),
        unary("cosh(x)", 4, WIDE, StrictMath::cosh, x -> at(x).exp().plus(at(-x).exp()).over(2)),
        unary(
            "tanh(x)",
            5,
            NEAR,
            StrictMath::tanh,
            x -> {
              Exact growth = at(2 * Math.clamp(x, -50, 50)).expm1();
              return growth.over(growth.plus(2));
            }),
        unary(
            "asinh(x)",
            4,
            NEAR,
            Models::asinh,
            x -> {
              Exact square = at(x).squared();
              return square.over(square.plus(1).sqrt().plus(1)).plus(abs(x)).log1p().signedLike(x);
            }),
        unary(
            "acosh(x)", 4, NEAR, Models::acosh, x -> at(x).squared().plus(-1).sqrt().plus(x).log()),
        unary(
            "atanh(x)", 5, NEAR, Models::atanh, x -> at(x).log1p().minus(at(-x).log1p()).over(2)));
  }

  /** The specification sets no bound for lgamma. These are Clove's own. */
  private static List<MathFunction> special() {
    MathFunction logGamma = unary("lgamma(x)", 16, WIDE, Models::lgamma, x -> at(x).logGamma());
    return List.of(
        unary(
            "erf(x)",
            16,
            NEAR,
            x -> x == 0 || Double.isNaN(x) ? x : Models.erf(x).toDouble(),
            Models::erf),
        unary(
            "erfc(x)",
            16,
            NEAR,
            x -> Double.isNaN(x) ? x : Models.erfc(x).toDouble(),
            Models::erfc),
        unary("tgamma(x)", 16, WIDE, Models::tgamma, Models::gamma),
        unary("lgamma(fabs(x))", 16, WIDE, x -> Models.lgamma(abs(x)), x -> at(abs(x)).logGamma()),
        logGamma.as("lgamma_r(x, &count)", 16).withFloor(8),
        rounded("lgamma_r(x, &count), count", Models::gammaSign));
  }

  private static List<MathFunction> remainder() {
    return List.of(
        rounded("fmod(x, y)", PAIR, (x, y) -> x % y),
        rounded("remainder(x, y)", PAIR, StrictMath::IEEEremainder),
        rounded("remquo(x, y, &count)", PAIR, StrictMath::IEEEremainder),
        rounded("remquo(x, y, &count), count", PAIR, Models::quotient));
  }

  private static List<MathFunction> representation(Precision precision) {
    double belowOne = precision.nextAfter(1, 0);
    return List.of(
        rounded("floor(x)", Math::floor),
        rounded("ceil(x)", Math::ceil),
        rounded("rint(x)", Math::rint),
        rounded("trunc(x)", Models::trunc),
        rounded("round(x)", Models::round),
        rounded("fabs(x)", Math::abs),
        rounded(
            "fract(x, &part)",
            x ->
                x == 0 || Double.isInfinite(x)
                    ? copySign(0, x)
                    : Math.min(x - Math.floor(x), belowOne)),
        rounded("fract(x, &part), part", Math::floor),
        rounded("modf(x, &part)", x -> Double.isInfinite(x) ? copySign(0, x) : x % 1),
        rounded("modf(x, &part), part", Models::trunc),
        rounded("frexp(x, &count)", x -> Math.scalb(x, -Models.frexpExponent(x))),
        rounded("frexp(x, &count), count", Models::frexpExponent),
        rounded("logb(x)", Models::logb),
        rounded("ilogb(x)", x -> Double.isNaN(x) ? Integer.MAX_VALUE : (int) Models.logb(x)),
        rounded("ldexp(x, n)", INTEGER, Models::ldexp),
        rounded("nextafter(x, y)", PAIR, precision::nextAfter),
        rounded("copysign(x, y)", PAIR, Math::copySign),
        rounded("fdim(x, y)", PAIR, (x, y) -> x <= y ? 0 : x - y),
        rounded("fmax(x, y)", PAIR, Models::fmax),
        rounded("fmin(x, y)", PAIR, Models::fmin),
        rounded(
            "maxmag(x, y)",
            PAIR,
            (x, y) -> abs(x) > abs(y) ? x : abs(y) > abs(x) ? y : Models.fmax(x, y)),
        rounded(
            "minmag(x, y)",
            PAIR,
            (x, y) -> abs(x) < abs(y) ? x : abs(y) < abs(x) ? y : Models.fmin(x, y)),
        rounded(
            "fma(x, y, -x)",
            PAIR,
            (x, y) ->
                precision == Precision.FLOAT
                    ? Math.fma((float) x, (float) y, (float) -x)
                    : Math.fma(x, y, -x)),
        rounded(
            precision == Precision.FLOAT ? "nan(as_uint(x))" : "nan(as_ulong(x))",
            _ -> Double.NaN));
  }
}
