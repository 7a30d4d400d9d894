// The common functions. Halves are computed as floats.

// fmin(fmax(x, low), high). The tests for a NaN fold away where the bounds are constants.
T clamp(T x, T low, T high) {
  T raised = x > low || low != low ? x : low;
  return raised < high || high != high ? raised : high;
}

T max(T x, T y) {
  return x < y ? y : x;
}

T min(T x, T y) {
  return y < x ? y : x;
}

T mix(T x, T y, T a) {
  return mad(y - x, a, x);
}

T step(T edge, T x) {
  return x < edge ? (T)0 : (T)1;
}

T smoothstep(T start, T end, T x) {
  T t = clamp((x - start) / (end - start), (S)0, (S)1);
  return t * t * (3 - 2 * t);
}

T degrees(T angle) {
  return angle * (S)(180 / M_PI);
}

T radians(T angle) {
  return angle * (S)(M_PI / 180);
}

T sign(T x) {
  return x > 0 ? (T)1 : x < 0 ? (T)-1 : x == 0 ? x : (T)0;
}
