// log, log2, log10 and log1p: x = 2^e (1 + f), with 1 + f between sqrt(1/2) and sqrt(2).
#pragma once
#include "real.cl"

#define ROOT_HALF_BITS PICK(0x3f3504f3u, 0x3fe6a09e667f3bcdul)

// An exponent field under the bits of SHIFTER, less this, is the exponent as a number.
#define EXPONENT_ZERO (SHIFTER + BIAS)

// Moves the bits of x so that its exponent field steps at sqrt(1/2) instead of at 1.
#define RECENTRE(x) (as_ubits(x) + (ONE_BITS - ROOT_HALF_BITS))

real exponent_of(ubits recentred, real zero) {
  return as_real((recentred >> FRACTION_BITS) | as_ubits(SHIFTER)) - zero;
}

real fraction_of(ubits recentred) {
  return as_real((recentred & FRACTION_MASK) + ROOT_HALF_BITS) - 1;
}

// The `zero` that makes e an infinity or a NaN, which then carries through to the logarithm of an
// x that is zero, negative, infinite or NaN.
real special_zero(real x) {
  return x == 0 ? INF : x > 0 ? -INF : R(NAN);
}

// Recentres any x, and gives the `zero` that goes with it.
ubits recentre_any(real x, real *zero) {
  ubits recentred = RECENTRE(x);
  *zero = EXPONENT_ZERO;
  if (IRREGULAR(x)) {
    recentred = RECENTRE(x * 0x1p64f);
    *zero = (x > 0) & (x < INF) ? EXPONENT_ZERO + 64 : special_zero(x);
  }
  return recentred;
}

// Gives f and e.
real split_for_log(real x, real *e) {
  real zero;
  ubits recentred = recentre_any(x, &zero);
  *e = exponent_of(recentred, zero);
  return fraction_of(recentred);
}

// log(1 + f)
real log_reduced(real f) {
#if DOUBLE
  // s = f - s f / 2 keeps the quotient's rounding out of the leading term.
  real s = f / FMA(f, 0.5f, 1);
  real z = s * s;
  return FMA(s, FMA(z, LOG_P(z), -0.5f * f), f);
#else
  return FMA(LOG_P(f), f * f, f);
#endif
}

real real_log(real x) {
  real e;
  real f = split_for_log(x, &e);
  return FMA(e, M_LN2, log_reduced(f));
}

real real_log2(real x) {
  real e;
  real f = split_for_log(x, &e);
  return FMA(log_reduced(f), M_LOG2E, e);
}

real real_log10(real x) {
  real e;
  real f = split_for_log(x, &e);
  return FMA(e, LOG10_2_HIGH, FMA(log_reduced(f), M_LOG10E, e * LOG10_2_LOW));
}

// log(2^doublings (1 + x)). It loses the sign of a zero.
real log1p_doubled(real x, real doublings) {
  real zero = EXPONENT_ZERO - doublings;
  if (!((x > -1) & (x < PICK(0x1p100f, 0x1p1000)))) {
    zero = (x > 0) & (x < INF) ? zero - 64 : special_zero(x + 1);
    x = (x > 0) & (x < INF) ? x * 0x1p-64f : 0;
  }
  // 1 + x has lost bits of x, so it gives only e, and f = (x + 1) 2^-e - 1 comes from x itself.
  ubits recentred = RECENTRE(1 + x);
  real inverse = as_real(2 * ONE_BITS - (recentred & ~FRACTION_MASK));
  real f = FMA(x, inverse, inverse - 1);
  real e = exponent_of(recentred, zero);
#if DOUBLE
  // The double nearest log(2) would take too much of the 2 ulps.
  return FMA(e, LN2_HIGH, FMA(e, LN2_LOW, log_reduced(f)));
#else
  return FMA(e, M_LN2, log_reduced(f));
#endif
}

real real_log1p(real x) {
  real result = log1p_doubled(x, 0);
  return x == 0 ? x : result;
}
