// cbrt and hypot.
#include "real.cl"

real real_cbrt(real x) {
  real a = fabs(x);
  real factor = FLIP(R(1), SIGN_OF(x));
  ubits top = as_ubits(a) >> 12;
  if (IRREGULAR(a)) {
    bool denormal = (a > 0) & (a < INF);
    factor = denormal ? factor * 0x1p-32f : x;
    a = denormal ? a * 0x1p96f : 1;
    top = as_ubits(a) >> 12;
  }
  // A number's bits are nearly its logarithm, so a constant less a third of them is a^(-1/3)
  // within 4%. The division by 3 is done in floating point, on all but the low 12 bits.
  real bits = as_real(top | as_ubits(WHOLE));
  real origin = R(WHOLE * (4.0 / 3) + (BIAS * (4.0 / 3) - 0.0662) * (WHOLE / 4096));
  real y = as_real(as_ubits(FMA(bits, -1.0 / 3, origin)) << 12);

  // a^(-1/3) = y (1 - h)^(-1/3), by its series
  real h = FMA(-a * y, y * y, 1);
  y = FMA(y * h, FMA(FMA(h, 14.0 / 81, 2.0 / 9), h, 1.0 / 3), y);
#if DOUBLE
  y = FMA(y * (1.0 / 3), FMA(-a * y, y * y, 1), y);
#endif
  real square = y * y;
  real root = a * square;
  root = FMA(FMA(-root, root * root, a), square * R(1.0 / 3), root);
  return root * factor;
}

real real_hypot(real x, real y) {
  real sum = FMA(x, x, y * y);
  real factor = 1;
  if (IRREGULAR(sum)) {
    real up = PICK(0x1p90f, 0x1p600);
    real down = PICK(0x1p-90f, 0x1p-600);
    bool infinite = (fabs(x) == INF) | (fabs(y) == INF);
    x *= sum < 1 ? up : down;
    y *= sum < 1 ? up : down;
    factor = sum < 1 ? down : up;
    sum = infinite ? INF : FMA(x, x, y * y);
  }
  return sqrt(sum) * factor;
}
