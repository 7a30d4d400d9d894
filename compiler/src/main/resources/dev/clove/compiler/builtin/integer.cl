// The integer functions. A narrow scalar is promoted where a vector is not, so each intermediate
// result that may overflow goes through a variable or a cast of its type.
#include "generic.cl"

U abs(T x) {
  return (U)max(x, (T)-x);
}

U abs_diff(T x, T y) {
  return (U)max(x, y) - (U)min(x, y);
}

// The limit on the side of x's sign.
T limit(T x) {
  return (x >> (BITS(S) - 1)) ^ (S)MAX_OF(S);
}

T add_sat(T x, T y) {
  if (IS_SIGNED(S)) {
    T sum = x + y;
    return ((x ^ sum) & (y ^ sum)) < 0 ? limit(x) : sum;
  } else {
    return x + min(y, (T)~x);
  }
}

T sub_sat(T x, T y) {
  if (IS_SIGNED(S)) {
    T difference = x - y;
    return ((x ^ y) & (x ^ difference)) < 0 ? limit(x) : difference;
  } else {
    return max(x, y) - y;
  }
}

T hadd(T x, T y) {
  return (x & y) + ((x ^ y) >> 1);
}

T rhadd(T x, T y) {
  return (x | y) - ((x ^ y) >> 1);
}

T clamp(T x, T low, T high) {
  return min(max(x, low), high);
}

T mad_hi(T a, T b, T c) {
  return mul_hi(a, b) + c;
}

T mad_sat(T a, T b, T c) {
  if (BITS(S) < 64) {
    return (T)clamp((WIDE)((WIDE)a * (WIDE)b + (WIDE)c), (WIDE)MIN_OF(S), (WIDE)MAX_OF(S));
  } else {
    T low = a * b + c;
    T high = mul_hi(a, b) + ((U)low < (U)c ? (T)1 : (T)0);
    if (IS_SIGNED(S)) {
      high += c >> 63;
      return high == low >> 63 ? low : limit(high);
    } else {
      return high == 0 ? low : (T)MAX_OF(S);
    }
  }
}

T rotate(T x, T count) {
  return (T)((U)x << (count & (BITS(S) - 1)) | (U)x >> (-count & (BITS(S) - 1)));
}

WIDE upsample(T high, U low) {
  return (WIDE)high << BITS(S) | (WIDE)low;
}

T mad24(T a, T b, T c) {
  return a * b + c;
}
