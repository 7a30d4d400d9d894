#include "check.h"
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

#define BITS(value, bits) CHECK(as_ushort(value) == bits)

constant half table[] = {1, 0.1h, -2.5f, 1.0h / 3, HALF_MAX};
constant half4 ramp = (half4)(1, 2, 3, 4) * 0.5h;

_Static_assert(sizeof(1.0h + 1L) == 2 && sizeof(1.0h + 1.0f) == 4 && sizeof(half3) == 8, "ranks");
_Static_assert((int)(2048.0h + 1 + 1) == 2048 && -1.0h < 0.5h && !-0.0h, "folding");
_Static_assert((-0.0h ? 0 : 1) && !(-0.0h || 0) && !(bool)-0.0h, "negative zero");

TEST(constants) {
  BITS(table[HIDE(1)], 0x2e66);
  BITS(table[HIDE(2)], 0xc100);
  BITS(table[HIDE(3)], 0x3555);
  BITS(table[HIDE(4)], 0x7bff);
  SAME(half4, ramp, 0.5h, 1, 1.5h, 2);
  BITS(HALF_MIN, 0x0400);
  BITS(HALF_EPSILON, 0x1400);
  BITS(M_PI_H, 0x4248);
  BITS(M_SQRT1_2_H, 0x39a8);
  BITS(1e-999h, 0);
  // Ties, and numbers that a float or a double would take for them.
  BITS(1.00048828125h, 0x3c00);
  BITS(1.00048828125000000000000001h, 0x3c01);
  BITS(0x1.006p0h, 0x3c02);
  BITS(0x1.005fffffffffffffffp0h, 0x3c01);
  BITS((half)0x1.0020000001p0, 0x3c01);
  BITS((half)ULONG_MAX, 0x7c00);
}

typedef struct {
  char tag;
  half weight;
  half2 place;
} Point;

half2 scaled(Point point, half by) {
  return point.place * point.weight * by;
}

half change(half *h) {
  *h = 10;
  return 1;
}

TEST(variables) {
  Point point = {1, HIDE(2), (half2)(3, 4)};
  CHECK(sizeof point == 8);
  SAME(half2, scaled(point, 0.5f), 3, 4);
  half h = HIDE(2047);
  CHECK(h++ == 2047 && ++h == 2048 && (h -= 0.75f) == 2047);
  h += change(&h);
  CHECK(h == 11 && (int)(h / 4) == 2 && (double)h == 11 && (half)(bool)h == 1);
  int n = 2049;
  n += h - 11;
  CHECK(n == 2048);
  half zero = -(half)ZERO;
  CHECK(!zero && !(bool)zero && (zero ?: 2) == 2);
  if (zero) {
    CHECK(false);
  }
  half4 v = (half4)(point.place, h, 1);
  v.hi /= 2;
  SAME(half4, v > 3 ? -v : v, 3, -4, -5.5h, 0.5h);
  CHECK(as_uint(v.lo) == 0x44004200);
}

TEST(builtins) {
  half4 v = (half4)(1, 2, 3, 4) + (half)ZERO;
  SAME(half4, clamp(v, 2.0h, 3.0h), 2, 2, 3, 3);
  SAME(half4, mix(v, 2 * v, 0.5h), 1.5h, 3, 4.5h, 6);
  SAME(half3, cross(v.xyz, v.yzw), -1, 2, -1);
  CHECK(dot(v, v) == 30 && length(v.hi * 1024) == 5120);
  SAME(half2, shuffle2(v, -v, (ushort2)(7, HIDE(0))), -4, 1);
  SAME(half16, pow((half16)v.y, (half16)v.z), 8);
  int4 exponent;
  SAME(half4, frexp(v, &exponent), 0.5h, 0.5h, 0.75h, 0.5h);
  SAME(int4, exponent + ilogb(v), 1, 3, 3, 5);
  half4 cosine;
  SAME(half4, sincos(v - v, &cosine) + cosine, 1);
}

TEST(copies) {
  local half shared[8];
  global half *halves = (global half *)zeros;
  shared[get_local_id(0)] = 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  event_t event = async_work_group_copy(shared + 1, halves, 2, 0);
  wait_group_events(1, &event);
  SAME(half4, vload4(0, shared), 1, 0, 0, 1);
}
