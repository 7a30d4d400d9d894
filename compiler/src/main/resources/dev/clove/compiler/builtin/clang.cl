// The integer built-ins of clang. All of them are scalar.
#include "generic.cl"

// Exchanges the bits under a mask with those that lie `distance` above them.
#define EXCHANGE(x, mask, distance) (T)((x & (T)mask) << distance | (x >> distance & (T)mask))

T swap_bytes(T x) {
  if (BITS(S) > 8) x = EXCHANGE(x, 0x00ff00ff00ff00ff, 8);
  if (BITS(S) > 16) x = EXCHANGE(x, 0x0000ffff0000ffff, 16);
  if (BITS(S) > 32) x = EXCHANGE(x, 0x00000000ffffffff, 32);
  return x;
}

T reverse_bits(T x) {
  x = EXCHANGE(x, 0x5555555555555555, 1);
  x = EXCHANGE(x, 0x3333333333333333, 2);
  return swap_bytes(EXCHANGE(x, 0x0f0f0f0f0f0f0f0f, 4));
}

T rotate_right(T x, T count) {
  return rotate(x, (T)-count);
}

int leading_zeros(T x) {
  return (int)clz(x);
}

int trailing_zeros(T x) {
  return (int)popcount(~x & (x - 1));
}

int ones(T x) {
  return (int)popcount(x);
}

int parity(T x) {
  return ones(x) & 1;
}

int first_one(I x) {
  return x == 0 ? 0 : trailing_zeros((T)x) + 1;
}

bool add_overflow(T x, T y, __space T *sum) {
  *sum = x + y;
  return x + y != add_sat(x, y);
}

bool sub_overflow(T x, T y, __space T *difference) {
  *difference = x - y;
  return x - y != sub_sat(x, y);
}

bool mul_overflow(T x, T y, __space T *product) {
  *product = x * y;
  return mul_hi(x, y) != (IS_SIGNED(S) ? x * y >> (BITS(S) - 1) : 0);
}
