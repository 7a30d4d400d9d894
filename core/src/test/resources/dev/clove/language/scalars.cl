#include "check.h"

TEST(literals) {
  CHECK(sizeof(2147483647) == 4 && sizeof(2147483648) == 8 && sizeof(0x80000000) == 4);
  CHECK(0x80000000 > 0 && -2147483648 < 0 && 0xffffffffffffffff > 0 && sizeof(1ul) == 8);
  CHECK(017 == 15 && 0b101 == 5 && 0x1.8p1f == 3 && 1e2 == 100 && .5f == 0.5 && 1. == 1);
  CHECK(0.1f != 0.1 && sizeof(0.1) == 8 && 0x1p-149f > 0);
  CHECK('a' == 97 && '\n' == 10 && '\377' == -1 && '\x41' == 65 && '\0' == 0 && sizeof('a') == 4);
  CHECK(sizeof("ab" "c") == 4 && "a\tb"[HIDE(1)] == 9 && sizeof("\u00e9") == 3);
  CHECK(true == 1 && !false && sizeof(size_t) == 8 && sizeof(bool) == 1);
}

TEST(promotions) {
  uchar big = HIDE(200);
  char small = HIDE(-100);
  CHECK(big + big == 400 && small - big == -300 && ~big == -201 && -big == -200);
  CHECK(HIDE(-1) > 1u && HIDE(-1L) < 1u && HIDE(-1) > 1ul && sizeof(big + small) == 4);
  CHECK(big << 4 == 3200 && small >> 1 == -50);
  big += 100;
  small *= 1.25f;
  CHECK(big == 44 && small == -125);
  CHECK(sizeof(1L + 1.0f) == 4 && sizeof(ZERO ? big : small) == 4);
}

TEST(division_and_shifts) {
  CHECK(HIDE(-7) / 2 == -3 && HIDE(-7) % 2 == -1 && HIDE(7) % -2 == 1);
  CHECK(HIDE(-7) / 2u == 2147483644 && HIDE(ULONG_MAX) / 3 == 0x5555555555555555);
  CHECK(1 << HIDE(33) == 2 && 1L << HIDE(65) == 2 && HIDE(-8) >> 1 == -4 && HIDE(~0u) >> 31 == 1);
  CHECK(1 << HIDE(0x100000001L) == 2);
}

TEST(conversions) {
  CHECK((int)HIDE(-2.9f) == -2 && (uchar)HIDE(200.7) == 200 && (char)HIDE(200) == -56);
  CHECK((float)HIDE(UINT_MAX) == 0x1p32f && (double)HIDE(ULONG_MAX) == 0x1p64);
  CHECK((float)HIDE(0x8000008000000001ul) == 0x1.000002p63f);
  CHECK((float)0x8000008000000001ul == 0x1.000002p63f && (ulong)0x1.8p63 == 0xc000000000000000);
  CHECK((ulong)HIDE(0x1.8p63) == 0xc000000000000000 && (long)(uint)HIDE(-1) == UINT_MAX);
  bool truth = HIDE(256);
  CHECK(truth == 1 && (bool)HIDE(0.25f) && (bool)HIDE(NAN) && !(bool)-HIDE(0.0f));
  truth += 2;
  CHECK(truth == 1 && (float)truth == 1);
  float nan = HIDE(NAN);
  CHECK(!(nan < 1) && !(nan >= 1) && nan != nan && !(nan == nan) && !!nan);
}

int next(int *counter) {
  return ++*counter;
}

TEST(effects) {
  int n = ZERO;
  CHECK((n && next(&n)) == 0 && n == 0 && (n || next(&n)) && n == 1);
  CHECK((n ? 5 : next(&n)) == 5 && n == 1 && (next(&n), next(&n)) == 3);
  CHECK(n++ == 3 && ++n == 5 && n-- == 5 && --n == 3 && sizeof(n++) == 4 && n == 3);
  int a[5] = {0};
  a[next(&n)] += 7;
  CHECK(n == 4 && a[4] == 7);
  n += next(&n);
  CHECK(n == 10 && (next(&n) ?: 9) == 11 && n == 11 && (ZERO ?: 9) == 9);
  int b, c;
  b = c = HIDE(2.5f);
  float f = HIDE(0.5f);
  f++;
  CHECK(b == 2 && c == 2 && f == 1.5f);
  n ? (void)next(&n) : (void)0;
  CHECK(n == 12);
}

#define MAX(a, b) ({ __typeof__(a) first = (a), second = (b); first > second ? first : second; })

TEST(statement_expressions) {
  int n = ZERO;
  CHECK(MAX(n++, -1) == 0 && n == 1);
  CHECK(n + ({ int sum = 0; for (int i = 0; i < HIDE(4); i++) sum += i; sum; }) == 7);
  int total = 0;
  for (int i = 0; i < 10; i++) {
    total += 100 + ({ if (i == HIDE(1)) continue; if (i == 3) break; i; });
  }
  CHECK(total == 202);
}

TEST(no_contraction) {
#pragma OPENCL FP_CONTRACT OFF
  float x = HIDE(1 + 0x1p-12f);
  CHECK(x * x - (1 + 0x1p-11f) == 0 && fma(x, x, -(1 + 0x1p-11f)) == 0x1p-24f);
}

enum colour { RED, GREEN = 5, BLUE, DARK = -1 };
typedef enum { OFF, ON } state;

TEST(enums_and_scopes) {
  enum colour c = HIDE(BLUE);
  CHECK(c == 6 && DARK < RED && sizeof(state) == 4 && (state)HIDE(-1) > 0);
  typedef float number;
  {
    int number = 3, max = 4;
    CHECK(number * max == 12);
  }
  CHECK((number)1 / 2 == 0.5f && max(HIDE(1), 2) == 2);
}

TEST(bit_builtins) {
  CHECK(__builtin_bswap16(HIDE(0x71f2a3)) == 0xa3f2 && sizeof(__builtin_bswap16(1)) == 2);
  CHECK(__builtin_bswap32(HIDE(0x8192a3b4)) == 0xb4a39281);
  CHECK(__builtin_bswap64(HIDE(0x8192a3b4c5d6e7f0)) == 0xf0e7d6c5b4a39281);
  CHECK(__builtin_bitreverse8(HIDE(0xd0)) == 0x0b && __builtin_bitreverse16(HIDE(0xd001)) == 0x800b);
  CHECK(__builtin_bitreverse32(HIDE(0x12345678)) == 0x1e6a2c48);
  CHECK(__builtin_bitreverse64(HIDE(0x8000000012345678)) == 0x1e6a2c4800000001);
  CHECK(__builtin_rotateleft8(HIDE(0x81), 9) == 3 && __builtin_rotateright16(HIDE(3), 1) == 0x8001);
  CHECK(__builtin_rotateright32(HIDE(5), 0) == 5 && __builtin_rotateright64(HIDE(1), 65) == 1ul << 63);
  CHECK(__builtin_clz(HIDE(1)) == 31 && __builtin_clzl(HIDE(1)) == 63);
  CHECK(__builtin_ctz(HIDE(24)) == 3 && __builtin_ctzll(HIDE(1ul << 63)) == 63);
  CHECK(__builtin_ffs(ZERO) == 0 && __builtin_ffs(HIDE(INT_MIN)) == 32 && __builtin_ffsl(HIDE(6)) == 2);
  CHECK(__builtin_popcount(HIDE(-1L)) == 32 && __builtin_popcountl(HIDE(-1)) == 64);
  CHECK(__builtin_parity(HIDE(7)) == 1 && __builtin_parityl(HIDE(0x100000001)) == 0);
}

#define OVERFLOWS(type, name, x, y, overflows, wrapped)                       \
  {                                                                           \
    type result;                                                              \
    CHECK(__builtin_##name##_overflow(HIDE(x), y, &result) == overflows);     \
    CHECK(result == wrapped);                                                 \
  }

TEST(checked_arithmetic) {
  OVERFLOWS(int, sadd, INT_MAX, 1, true, INT_MIN)
  OVERFLOWS(int, sadd, INT_MAX, INT_MIN, false, -1)
  OVERFLOWS(uint, uadd, UINT_MAX, UINT_MAX, true, UINT_MAX - 1)
  OVERFLOWS(ulong, uaddl, ULONG_MAX - 1, 1, false, ULONG_MAX)
  OVERFLOWS(int, ssub, 0, INT_MIN, true, INT_MIN)
  OVERFLOWS(long, ssubl, -1, LONG_MAX, false, LONG_MIN)
  OVERFLOWS(uint, usub, 1, 2, true, UINT_MAX)
  OVERFLOWS(uint, usub, 2, 2, false, 0)
  OVERFLOWS(int, smul, 65536, 32768, true, INT_MIN)
  OVERFLOWS(int, smul, -65536, 32768, false, INT_MIN)
  OVERFLOWS(long, smull, LONG_MIN, -1, true, LONG_MIN)
  OVERFLOWS(uint, umul, 65536, 32768, false, 0x80000000)
  OVERFLOWS(ulong, umull, 1ul << 32, 1ul << 32, true, 0)
}
