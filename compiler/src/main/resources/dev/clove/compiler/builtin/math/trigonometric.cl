// sin, cos, tan and their forms in half turns.
#pragma once
#include "real.cl"

// Up to here three parts of pi reduce an argument well enough. Beyond it the JDK takes over.
#define REDUCIBLE PICK(0x1p19f, 0x1p40)

// x - n pi. Since each part of pi is positive, a zero keeps its sign.
real minus_pi_times(real x, real n, real scale) {
  real r = FMA(n, -scale * PI_HIGH, x);
  return FMA(n, -scale * PI_LOW, FMA(n, -scale * PI_MIDDLE, r));
}

// r^3, and +0 for either zero, so that r plus a negative multiple of it keeps a zero's sign.
#define CUBE(r, z) FMA(r, z, 0)

// sin r, for |r| up to pi / 2
real sin_reduced(real r) {
  real z = r * r;
  real sine = FMA(CUBE(r, z), SIN_P(z), r);
#if DOUBLE
  // Rounding may lift the peak past 1. For no float does it.
  sine = sine > 1 ? 1 : sine;
  sine = sine < -1 ? -1 : sine;
#endif
  return sine;
}

// tan r, or if `turned` the cotangent times `sign`, for |r| up to pi / 4
real tan_reduced(real r, bool turned, real sign) {
  real z = r * r;
  real above = FMA(CUBE(r, z), TAN_P(z), r);
  real below = FMA(z, TAN_Q(z), 1);
  real opposite = sign * below;
  return (turned ? opposite : above) / (turned ? above : below);
}

real real_sin(real x) {
  real shifted = FMA(x, M_1_PI, SHIFTER);
  real result = FLIP(sin_reduced(minus_pi_times(x, shifted - SHIFTER, 1)), PARITY(shifted));
  if (fabs(x) > REDUCIBLE) {
    result = (real)__native_sin((double)x);
  }
  return result;
}

// cos x = (-1)^n sin(x - (n - 1/2) pi)
real real_cos(real x) {
  real a = fabs(x);
  real shifted = FMA(a, M_1_PI, 0.5f) + SHIFTER;
  real r = minus_pi_times(a, (shifted - SHIFTER) - 0.5f, 1);
  real result = FLIP(sin_reduced(r), PARITY(shifted));
  if (a > REDUCIBLE) {
    result = (real)__native_cos((double)x);
  }
  return result;
}

real real_sincos(real x, real *cosine) {
  *cosine = real_cos(x);
  return real_sin(x);
}

real real_tan(real x) {
  real shifted = FMA(x, M_2_PI, SHIFTER);
  real r = minus_pi_times(x, shifted - SHIFTER, 0.5f);
  real result = tan_reduced(r, (as_ubits(shifted) & 1) != 0, -1);
  if (fabs(x) > REDUCIBLE) {
    result = (real)__native_tan((double)x);
  }
  return result;
}

// |x| less the nearest integer, whose parity goes to the top bit of `parity`. NaN for an infinity.
real reduce_by_one(real x, ubits *parity) {
  real a = fabs(x) < 2 * WHOLE ? fabs(x) : x - x;
  real shifter = a < WHOLE ? WHOLE : 0;
  real shifted = a + shifter;
  *parity = PARITY(shifted);
  return a - (shifted - shifter);
}

// Adding 0 turns -0 into +0.
real real_sinpi(real x) {
  ubits parity;
  real r = reduce_by_one(x, &parity);
  return FLIP(FLIP(sin_reduced(r * R(M_PI)), parity) + 0, SIGN_OF(x));
}

real real_cospi(real x) {
  ubits parity;
  real r = reduce_by_one(x, &parity);
  return FLIP(sin_reduced((0.5f - fabs(r)) * R(M_PI)), parity) + 0;
}

real real_tanpi(real x) {
  ubits parity;
  real r = reduce_by_one(x, &parity);
  real a = fabs(r);
  bool turned = a > 0.25f;
  real size = tan_reduced((turned ? 0.5f - a : a) * R(M_PI), turned, 1);
  return FLIP(size, (r == 0 ? parity : SIGN_OF(r)) ^ SIGN_OF(x));
}
