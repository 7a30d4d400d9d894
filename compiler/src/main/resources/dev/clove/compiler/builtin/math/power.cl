// pow, powr, pown and rootn: e^(y log x), with the logarithm in two parts since y magnifies its
// error. A special x makes the logarithm infinite or NaN, which gives the special results.
#include "exponential.cl"
#include "logarithm.cl"

// x^(y (1 + excess)), for an x that `recentre_any` has prepared. `excess` is the share that
// rounding took from y, and counts only if `inexact`.
real raise(ubits recentred, real zero, real y, bool inexact, real excess) {
  real e = exponent_of(recentred, zero);
  real f = fraction_of(recentred);

  // log(1 + f) = log((2 + s) / (2 - s)), where s + s_low = f / (1 + f / 2)
  real half_f = 0.5f * f;
  real inverse = 1 / (1 + half_f);
  real s = f * inverse;
  real s_low = FMA(-s, half_f, f - s) * inverse;
  real z = s * s;
  real cube = s * z;
#if DOUBLE
  // Exponents reach 8 times as far as a float's, so the cubic term needs two parts as well.
  real twelfth = 1.0 / 12;
  real head = FMA(cube, twelfth, s);
  real cube_low = FMA(s, FMA(s, s, -z), FMA(s, z, -cube));
  real tail = FMA(cube, twelfth, s - head) + FMA(cube_low, twelfth, FMA(s_low * z, 0.25f, s_low));
  tail = FMA(cube, FMA(z, POW_LOG_P(z), 0x1p-54 / 12), tail);
#else
  real head = s;
  real tail = FMA(cube, POW_LOG_P(z), s_low);
#endif
  tail = FMA(e, LN2_LOW, tail);
  real high = FMA(e, LN2_HIGH, head);
  real low = (FMA(e, LN2_HIGH, -high) + head) + tail;
  real logarithm = high + tail;
  if (inexact) {
    low = FMA(logarithm, excess, low);
  }

  real product = y * logarithm;
  real shifted = FMA(product, M_LOG2E, SHIFTER);
  real n = shifted - SHIFTER;
  real r_high = FMA(y, high, n * -LN2_HIGH);
  real r_low = FMA(y, low, n * -LN2_LOW);
  // Adding the small terms first keeps the error low enough that 10^2 is exactly 100.
  real r = r_high + r_low;
  real p = 1 + (r_high + FMA(EXPM1_P(r), r * r, r_low));
  return scale_fully(p, shifted, product, R(M_LN2));
}

// x^n for n from 1 to 4. Mostly n is a constant, and then nothing is left of the general case.
real small_power(real x, real n) {
  real square = x * x;
  return n == 1 ? x : n == 2 ? square : square * (n == 3 ? x : square);
}

real real_powr(real x, real y) {
  real zero;
  ubits recentred = recentre_any(x, &zero);
  return raise(recentred, zero, y, false, 0);
}

real real_pow(real x, real y) {
  if ((y >= 1) & (y <= 4) & ((y + WHOLE) - WHOLE == y)) {
    return small_power(x, y);
  }
  ubits recentred = RECENTRE(x);
  real zero = EXPONENT_ZERO;
  ubits sign = 0;
  if (IRREGULAR(x) | EXCEEDS(fabs(y), PICK(FLT_MAX, DBL_MAX))) {
    real a = fabs(x);
    real b = fabs(y);
    real shifted = b < WHOLE ? b + WHOLE : b;
    bool fractional = (b < WHOLE) & (shifted - WHOLE != b);
    sign = (b < 2 * WHOLE) & !fractional ? PARITY(shifted) & as_ubits(x) : 0;
    bool one = (y == 0) | (x == 1) | ((a == 1) & (b == INF));
    bool undefined = (x < 0) & (a < INF) & fractional;
    recentred = recentre_any(one ? 1 : undefined ? R(NAN) : a, &zero);
    y = one ? 0 : y;
  }
  return FLIP(raise(recentred, zero, y, false, 0), sign);
}

real real_pown(real x, int n) {
  real y = (real)n;
  if ((uint)n <= 4) {
    return n == 0 ? 1 : small_power(x, y);
  }
  real zero;
  ubits recentred = recentre_any(fabs(x), &zero);
  real excess = (((real)(n & ~255) - y) + (real)(n & 255)) / y;
  return FLIP(raise(recentred, zero, y, !DOUBLE, excess), (n & 1) != 0 ? SIGN_OF(x) : 0);
}

real real_rootn(real x, int n) {
  bool odd = (n & 1) != 0;
  real zero;
  ubits recentred = recentre_any(n == 0 ? R(NAN) : odd ? fabs(x) : x, &zero);
  real y = 1 / (real)n;
  return FLIP(raise(recentred, zero, y, true, FMA(-y, n, 1)), odd ? SIGN_OF(x) : 0);
}

// half_powr and native_powr, whose error grows with the size of the result's exponent.
real real_quick_powr(real x, real y) {
  return real_exp2(y * real_log2(x));
}
