// The math functions of a few operations, generic so that they work on whole vectors.

#define AS(type, value) __builtin_astype(value, type)

T copysign(T x, T y) {
  return AS(T, AS(U, fabs(x)) | (AS(U, y) & AS(U, (T)(S)-0.0f)));
}

T trunc(T x) {
  return copysign(floor(fabs(x)), x);
}

T fdim(T x, T y) {
  return x <= y ? (T)0 : x - y;
}

// The test for a NaN folds away where y is a constant.
T fmax(T x, T y) {
  return x >= y || y != y ? x : y;
}

T fmin(T x, T y) {
  return x <= y || y != y ? x : y;
}

T maxmag(T x, T y) {
  return fabs(x) > fabs(y) ? x : fabs(y) > fabs(x) ? y : fmax(x, y);
}

T minmag(T x, T y) {
  return fabs(x) < fabs(y) ? x : fabs(y) < fabs(x) ? y : fmin(x, y);
}

T nan(U code) {
  return AS(T, AS(U, (T)(S)NAN) | (code << 1 >> 1));
}

T recip(T x) {
  return 1 / x;
}

T rsqrt(T x) {
  return 1 / sqrt(x);
}
