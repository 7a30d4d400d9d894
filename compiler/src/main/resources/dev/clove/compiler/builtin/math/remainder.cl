// fmod, remainder and remquo, all exact.
#include "real.cl"

// a mod b for magnitudes, and the quotient, shifted, of which the low 7 bits are right.
real divide_exactly(real a, real b, real *shifted) {
  if (!(a < b * (WHOLE / 4))) {
    a = (real)__native_fmod((double)a, (double)(128 * b));
  }
  // The rounded quotient is right or one too great, and either way the fused remainder is exact.
  real sum = a / b + SHIFTER;
  real r = a < b ? a : FMA(SHIFTER - sum, b, a);
  *shifted = a < b ? SHIFTER : r < 0 ? sum - 1 : sum;
  return r < 0 ? r + b : r;
}

real real_fmod(real x, real y) {
  real shifted;
  return FLIP(divide_exactly(fabs(x), fabs(y), &shifted), SIGN_OF(x));
}

real real_remquo(real x, real y, int *quotient) {
  real b = fabs(y);
  real shifted;
  real r = divide_exactly(fabs(x), b, &shifted);
  bool up = (r > b - r) | ((r == b - r) & ((as_ubits(shifted) & 1) != 0));
  int low = (int)(as_ubits(up ? shifted + 1 : shifted) & 127);
  *quotient = r != r ? 0 : (as_sbits(x) ^ as_sbits(y)) < 0 ? -low : low;
  return FLIP(up ? r - b : r, SIGN_OF(x));
}

real real_remainder(real x, real y) {
  int quotient;
  return real_remquo(x, y, &quotient);
}
