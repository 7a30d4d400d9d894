// The functions that take a number apart or step through the representable ones. All are exact.
#include "real.cl"

real real_round(real x) {
  real a = fabs(x);
  real even = (a + WHOLE) - WHOLE;
  real away = a - even == 0.5f ? even + 1 : even;
  return a < WHOLE ? FLIP(away, SIGN_OF(x)) : x;
}

real real_fract(real x, real *whole) {
  real below = floor(x);
  real rest = x - below;
  real most = PICK(0x1.fffffep-1f, 0x1.fffffffffffffp-1);
  *whole = below;
  return (x == 0) | (fabs(x) == INF) ? as_real(SIGN_OF(x)) : rest > most ? most : rest;
}

real real_modf(real x, real *whole) {
  real a = fabs(x);
  real below = floor(a);
  *whole = FLIP(below, SIGN_OF(x));
  return FLIP(a == INF ? 0 : a - below, SIGN_OF(x));
}

real real_frexp(real x, int *exponent) {
  real a = fabs(x);
  ubits bits = as_ubits(a < MIN_NORMAL ? a * 0x1p64f : a);
  int field = (int)(bits >> FRACTION_BITS);
  bool ordinary = (a > 0) & (a < INF);
  *exponent = ordinary ? field - (a < MIN_NORMAL ? BIAS + 63 : BIAS - 1) : 0;
  return ordinary ? as_real((bits & FRACTION_MASK) | as_ubits(R(0.5f)) | SIGN_OF(x)) : x;
}

int real_ilogb(real x) {
  int exponent;
  real_frexp(x, &exponent);
  return x == 0 ? FP_ILOGB0 : fabs(x) < INF ? exponent - 1 : INT_MAX;
}

real real_logb(real x) {
  int exponent;
  real_frexp(x, &exponent);
  return x == 0 ? -INF : fabs(x) < INF ? (real)(exponent - 1) : fabs(x);
}

real two_to_the(int n) {
  return as_real((ubits)(n + BIAS) << FRACTION_BITS);
}

// A step of ldexp toward an n in the normal range. One that goes down stops a whole significand
// short of the denormals: if it rounds, the steps that remain give zero, so nothing rounds twice.
int ldexp_step(int n) {
  return n > BIAS ? BIAS : n < 1 - BIAS ? 2 + FRACTION_BITS - BIAS : 0;
}

real real_ldexp(real x, int n) {
  if ((n > BIAS) | (n < 1 - BIAS)) {
    int first = ldexp_step(n);
    int second = ldexp_step(n - first);
    x = x * two_to_the(first) * two_to_the(second);
    n = min(max(n - first - second, 1 - BIAS), BIAS);
  }
  return x * two_to_the(n);
}

real real_nextafter(real x, real y) {
  ubits moved = (x < y) == (x > 0) ? as_ubits(x) + 1 : as_ubits(x) - 1;
  real next = as_real(x == 0 ? SIGN_OF(y) | 1 : moved);
  return (x < y) | (x > y) ? next : x == y ? y : x + y;
}
