// The functions of halves that their float forms would get wrong, or that only touch the sign.

#define AS(type, value) __builtin_astype(value, type)

#define SIGN 0x8000
#define SIZE 0x7fff

T fabs(T x) {
  return AS(T, (U)(AS(U, x) & SIZE));
}

T copysign(T x, T y) {
  return AS(T, (U)((AS(U, x) & SIZE) | (AS(U, y) & SIGN)));
}

T nan(U code) {
  return AS(T, (U)((code & SIZE) | 0x7e00));
}

B isnormal(T x) {
  return fabs(x) >= HALF_MIN && fabs(x) <= HALF_MAX;
}

// A float could round the sum onto a tie between halves. A double is inexact only where the result
// overflows, or where the product is too small to bring c near a tie.
T fma(T a, T b, T c) {
  return (T)((doubleN)a * (doubleN)b + (doubleN)c);
}

T fract(T x, __space T *whole) {
  floatN below;
  floatN rest = fract((floatN)x, &below);
  *whole = (T)below;
  return (T)(rest > 0x1.ffcp-1f ? (floatN)0x1.ffcp-1f : rest);
}

T nextafter(T x, T y) {
  U moved = (x < y) == (x > 0) ? AS(U, x) + 1 : AS(U, x) - 1;
  U next = x == 0 ? (AS(U, y) & SIGN) | 1 : moved;
  return x < y || x > y ? AS(T, next) : x == y ? y : x + y;
}
