// exp, exp2, exp10 and expm1: x = n log(2) + r, a polynomial in r, and n added to the exponent.
#pragma once
#include "real.cl"

// While |n| is at most this, 2^n times a number near 1 is normal.
#define SAFE_EXPONENT (BIAS - 2)

// p 2^n for a shifted n, if that is a normal number.
real scale(real p, real shifted) {
  return as_real(as_ubits(p) + (as_ubits(shifted) << FRACTION_BITS));
}

// Mends a result of `scale` whose exponent may have wrapped. `x` is n times `unit`, roughly.
real mend(real scaled, real x, real unit) {
  real step = x < 0 ? R(0x1p-64f) : R(0x1p64f);
  real near = as_real(as_ubits(scaled) - as_ubits(step) + ONE_BITS) * step;
  real far = x < 0 ? 0 : x + INF;
  return fabs(x) < (BIAS + 58) * unit ? near : far;
}

// p 2^n for any n, where `x` is n times `unit`, roughly.
real scale_fully(real p, real shifted, real x, real unit) {
  real result = scale(p, shifted);
  if (EXCEEDS(fabs(x), SAFE_EXPONENT * unit)) {
    result = mend(result, x, unit);
  }
  return result;
}

// Gives r and the shifted n of x = n log(2) + r.
real reduce_by_ln2(real x, real *shifted) {
  real sum = FMA(x, M_LOG2E, SHIFTER);
  real n = sum - SHIFTER;
  *shifted = sum;
  return FMA(n, -LN2_LOW, FMA(n, -LN2_HIGH, x));
}

real exp_reduced(real r) {
  return FMA(EXP_P(r), r, 1);
}

real expm1_reduced(real r) {
  return FMA(EXPM1_P(r), r * r, r);
}

// e^x - 1, for |x| under SAFE_EXPONENT log(2). It loses the sign of a zero.
real expm1_moderate(real x) {
  real shifted;
  real r = reduce_by_ln2(x, &shifted);
  real power = POWER_OF_TWO(shifted, 0);
  return FMA(power, expm1_reduced(r), power - 1);
}

real real_exp(real x) {
  real shifted;
  real r = reduce_by_ln2(x, &shifted);
  return scale_fully(exp_reduced(r), shifted, x, R(M_LN2));
}

real real_exp2(real x) {
  real shifted = x + SHIFTER;
  real r = x - (shifted - SHIFTER);
  return scale_fully(FMA(EXP2_P(r), r, 1), shifted, x, 1);
}

real real_exp10(real x) {
  real shifted = FMA(x, M_LN10 / M_LN2, SHIFTER);
  real n = shifted - SHIFTER;
  real r = FMA(n, -LOG10_2_LOW, FMA(n, -LOG10_2_HIGH, x));
  return scale_fully(FMA(EXP10_P(r), r, 1), shifted, x, R(M_LN2 / M_LN10));
}

real real_expm1(real x) {
  real shifted;
  real q = expm1_reduced(reduce_by_ln2(x, &shifted));
  real power = POWER_OF_TWO(shifted, 0);
  real result = FMA(power, q, power - 1);
  if (EXCEEDS(fabs(x), SAFE_EXPONENT * M_LN2)) {
    result = mend(scale(1 + q, shifted), x, R(M_LN2)) - 1;
  }
  return x == 0 ? x : result;
}
