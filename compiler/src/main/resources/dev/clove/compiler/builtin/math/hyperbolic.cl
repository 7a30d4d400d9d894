// sinh, cosh, tanh and their inverses.
#include "exponential.cl"
#include "logarithm.cl"

// From here up, a^2 + 1 and a^2 - 1 are as good as a^2.
#define LARGE 0x1p60f

// sinh(n log(2) + r) by the addition formula, which needs no division and does not cancel.
real real_sinh(real x) {
  real a = fabs(x);
  real shifted;
  real r = reduce_by_ln2(a, &shifted);
  real z = r * r;
  real sinh_r = FMA(r * z, SINH_P(z), r);
  real cosh_r_less_1 = z * COSH_P(z);
  real up = POWER_OF_TWO(shifted, -1);
  real down = as_real((2 * ONE_BITS - 2 * EXPONENT_UNIT) - as_ubits(up));
  real result = FMA(up - down, cosh_r_less_1, FMA(up + down, sinh_r, up - down));
  if (EXCEEDS(a, (SAFE_EXPONENT - 1) * M_LN2)) {
    result = mend(scale(1 + (sinh_r + cosh_r_less_1), shifted - 1), a, R(M_LN2));
  }
  return FLIP(result, SIGN_OF(x));
}

real real_cosh(real x) {
  real a = fabs(x);
  real shifted;
  real r = reduce_by_ln2(a, &shifted);
  real up = scale_fully(0.5f * exp_reduced(r), shifted, a, R(M_LN2));
  return up + 0.25f / up;
}

real real_tanh(real x) {
  real a = fabs(x);
  real q = expm1_moderate(a > 20 ? 40 : a + a);
  return FLIP(q / (q + 2), SIGN_OF(x));
}

// log(1 + a + a^2 / (1 + sqrt(1 + a^2)))
real real_asinh(real x) {
  real a = fabs(x);
  real near = FMA(a, a / (1 + sqrt(FMA(a, a, 1))), a);
  return FLIP(log1p_doubled(a > LARGE ? a : near, a > LARGE ? 1 : 0), SIGN_OF(x));
}

// log(1 + t + sqrt(t^2 + 2 t)), where t = x - 1
real real_acosh(real x) {
  real t = x < 1 ? R(NAN) : x - 1;
  real near = t + sqrt(FMA(t, t, t + t));
  return log1p_doubled(x > LARGE ? x : near, x > LARGE ? 1 : 0);
}

// log(1 + 2 a / (1 - a)) / 2
real real_atanh(real x) {
  real a = fabs(x);
  return log1p_doubled((a + a) / (1 - a), 0) * FLIP(R(0.5f), SIGN_OF(x));
}
