// asin, acos, atan and atan2, in radians and in half turns.
#include "real.cl"

// An angle in radians, in the unit asked for.
#define IN_UNIT(angle) (turns ? (angle) * R(M_1_PI) : (angle))
#define HALF_TURN (turns ? R(1) : R(M_PI))

// asin a up to 1/2. Beyond it asin sqrt((1 - a) / 2), which is half of acos a.
real asin_reduced(real a, bool turns) {
  real z = a > 0.5f ? FMA(a, -0.5f, 0.5f) : a * a;
  real root = sqrt(z);
  real s = a > 0.5f ? root : a;
  return IN_UNIT(FMA(s * z, ASIN_P(z), s));
}

real asin_in(real x, bool turns) {
  real p = asin_reduced(fabs(x), turns);
  return FLIP(fabs(x) > 0.5f ? FMA(p, -2, HALF_TURN / 2) : p, SIGN_OF(x));
}

real acos_in(real x, bool turns) {
  real p = FLIP(asin_reduced(fabs(x), turns), SIGN_OF(x));
  real outer = FMA(p, 2, x < 0 ? HALF_TURN : 0);
  return fabs(x) > 0.5f ? outer : HALF_TURN / 2 - p;
}

// atan t, or a quarter turn less that if `steep`, for t in [0, 1]
real atan_reduced(real t, bool steep, bool turns) {
  real z = t * t;
  real p = IN_UNIT(FMA(t * z, ATAN_P(z), t));
  return steep ? HALF_TURN / 2 - p : p;
}

real atan_in(real x, bool turns) {
  real a = fabs(x);
  real inverse = 1 / a;
  return FLIP(atan_reduced(a > 1 ? inverse : a, a > 1, turns), SIGN_OF(x));
}

real atan2_in(real y, real x, bool turns) {
  real run = fabs(x);
  real rise = fabs(y);
  bool steep = rise > run;
  real angle = atan_reduced((steep ? run : rise) / (steep ? rise : run), steep, turns);
  // The diagonal takes in 0 / 0 and infinity / infinity.
  real diagonal = run == 0 ? 0 : HALF_TURN / 4;
  angle = rise == run ? diagonal : angle;
  return FLIP(as_sbits(x) < 0 ? HALF_TURN - angle : angle, SIGN_OF(y));
}

real real_asin(real x) {
  return asin_in(x, false);
}

real real_asinpi(real x) {
  return asin_in(x, true);
}

real real_acos(real x) {
  return acos_in(x, false);
}

real real_acospi(real x) {
  return acos_in(x, true);
}

real real_atan(real x) {
  return atan_in(x, false);
}

real real_atanpi(real x) {
  return atan_in(x, true);
}

real real_atan2(real y, real x) {
  return atan2_in(y, x, false);
}

real real_atan2pi(real y, real x) {
  return atan2_in(y, x, true);
}
