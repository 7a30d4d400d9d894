// tgamma, lgamma and lgamma_r, from gamma(1 + f) for |f| up to 1/2 and gamma(x + 1) = x gamma(x).
#include "logarithm.cl"
#include "trigonometric.cl"

// An even integer beyond which gamma overflows, and below whose negative it underflows.
#define GAMMA_RANGE PICK(44, 186)

// 1 / gamma(1 + f) - 1
real gamma_reduced(real f) {
  return f * GAMMA_P(f);
}

// `start` times the factors that lie between gamma(1 + f) and gamma(n + f). They are f + 1 up to
// f + n - 1, or f + n up to f, and all are exact. The product's rounding errors are carried along.
real gamma_factors(real n, real f, real start) {
  real high = start;
  real low = 0;
  real end = n > 0 ? n : 1;
  for (real k = n > 0 ? 1 : n; k < end; k += 1) {
    real product = high * (f + k);
    low = FMA(low, f + k, FMA(high, f + k, -product));
    high = product;
  }
  return high + low;
}

real real_tgamma(real x) {
  real whole = rint(x);
  real f = x - whole;
  real odd = fabs(FMA(rint(0.5f * whole), -2, whole));
  real n = whole < -GAMMA_RANGE ? -GAMMA_RANGE - odd : whole > GAMMA_RANGE ? GAMMA_RANGE : whole;
  // The product may overflow where the result does not, so it is scaled down.
  real down = fabs(x) > 20 ? PICK(0x1p-80f, 0x1p-200) : 1;
  real factors = gamma_factors(n, f, down);
  real inverse = 1 + gamma_reduced(f);
  real result = n > 0 ? factors / inverse / down : down / (factors * inverse);
  result = (f == 0) & (x < 0) ? R(NAN) : result;
  return x == 0 ? 1 / x : x == INF ? x : result;
}

real real_lgamma(real x) {
  real a = fabs(x);
  real result;
  if (a < 8) {
    real n = rint(x);
    real factors = gamma_factors(n, x - n, 1);
    real w = gamma_reduced(x - n);
    if (n > 0) {
      // gamma(x) - 1 without cancellation, for the zeros at 1 and 2
      result = real_log1p(((factors - 1) - w) / (1 + w));
    } else {
      result = -real_log(fabs(FMA(factors, w, factors)));
    }
  } else {
    real u = 1 / a;
    real z = u * u;
    real log_a = real_log(a);
    result = FMA(a - 0.5f, log_a - 1, FMA(u, STIRLING_P(z), 0.41893853320467274178));
    if (x < 0) {
      // gamma(x) gamma(-x) = -pi / (x sin(pi x))
      real sine = fabs(real_sinpi(x));
      result = sine == 0 ? INF : -real_log(sine * a * R(M_1_PI)) - result;
    }
  }
  return a == INF ? a : result;
}

real real_lgamma_r(real x, int *sign) {
  real side = x > 0 ? x : real_sinpi(x);
  *sign = side > 0 ? 1 : side < 0 ? -1 : 0;
  return real_lgamma(x);
}
