// erf and erfc, each by one formula for all arguments.
#include "exponential.cl"

// The form 1 - e^-g is accurate near 0, and cannot pass 1.
real real_erf(real x) {
  real a = fabs(x) > PICK(4, 6) ? PICK(4, 6) : fabs(x);
#if DOUBLE
  real rate = ERF_P(a) / FMA(a, ERF_Q(a), 1);
#else
  real rate = ERF_P(a);
#endif
  return FLIP(fabs(expm1_moderate(-a * rate)), SIGN_OF(x));
}

real real_erfc(real x) {
  real a = fabs(x) > PICK(10.25f, 27.5) ? PICK(10.25f, 27.5) : fabs(x);
  real shifted = FMA(a * a, -M_LOG2E, SHIFTER);
  real n = shifted - SHIFTER;
  real r = FMA(n, -LN2_LOW, FMA(-a, a, n * -LN2_HIGH));
  real ratio = FMA(a, ERFC_P(a), 1) / FMA(a, ERFC_Q(a), 1);
  // 2^n in two steps, so that a denormal result is rounded once
  real tail = exp_reduced(r) * ratio * POWER_OF_TWO(shifted, 80) * 0x1p-80f;
  return x < 0 ? 2 - tail : tail;
}
