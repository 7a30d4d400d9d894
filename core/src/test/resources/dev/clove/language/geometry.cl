#include "check.h"

#define NEAR(actual, expected) CHECK(fabs((actual) / (expected) - 1) < 1e-6f)

TEST(products) {
  float4 a = (float4)(1, 2, 3, 4) + ZERO, b = (float4)(5, 6, 8, 9);
  CHECK(dot(a, b) == 77 && dot(a.xyz, b.xyz) == 41 && dot(a.xy, b.xy) == 17 && dot(a.x, b.x) == 5);
  SAME(float4, cross(a, b), -2, 7, -4, 0);
  SAME(double3, cross(convert_double3(a.xyz), convert_double3(b.xyz)), -2, 7, -4);
}

TEST(lengths_neither_overflow_nor_underflow) {
  float2 side = (float2)(3, -4) + ZERO;
  double2 wide = convert_double2(side);
  for (float scale = 0x1p-149f; scale < 0x1p125f; scale *= 2) {
    CHECK(length(side * scale) == 5 * scale && distance(side * scale, 0) == 5 * scale);
    NEAR(normalize(side * scale).y, -0.8f);
  }
  for (double scale = 0x1p-1074; scale < 0x1p1021; scale *= 16) {
    CHECK(length(wide * scale) == 5 * scale);
    NEAR(normalize(wide * scale).x, 0.6);
  }
  NEAR(normalize((float4)FLT_MAX + ZERO).w, 0.5f);
  NEAR(fast_length(side), 5);
  NEAR(fast_distance(side, -side), 10);
  NEAR(fast_normalize(side).x, 0.6f);
}

TEST(normalize_keeps_a_tiny_component) {
  for (int e = 0; e < 128; e++) {
    CHECK(normalize(ldexp((float2)(1, 0x1.234p-135f) + ZERO, e)).y == 0x1.234p-135f);
  }
  for (int e = 0; e < 1024; e += 3) {
    CHECK(normalize(ldexp((double2)(1, 0x1.234p-1060) + ZERO, e)).y == 0x1.234p-1060);
  }
}

TEST(special_directions) {
  SAME(float3, normalize((float3)ZERO), 0);
  SAME(float3, fast_normalize((float3)ZERO), 0);
  SAME(float3, normalize((float3)(5, -INFINITY, ZERO)), 0, -1, 0);
  CHECK(all(isnan(normalize((float3)(INFINITY, NAN, ZERO)))) && normalize(HIDE(-1e-40f)) == -1);
  CHECK(length((float2)(INFINITY, ZERO)) == INFINITY && isnan(length((float2)(ZERO, NAN))));
}

TEST(common) {
  float nan = HIDE(NAN), one = HIDE(1);
  CHECK(clamp(nan, 1.0f, 2.0f) == 1 && clamp(one, nan, nan) == 1 && clamp(3 * one, 1.0f, 2.0f) == 2);
  CHECK(sign(nan) == 0 && sign(-5 * one) == -1 && signbit(sign(-0.0f * one)));
  CHECK(mix(one, 5.0f, 0.25f) == 2 && step(one, 1.0f) == 1 && step(one, 0.5f) == 0);
  SAME(float4, smoothstep(one, 3.0f, (float4)(0, 1.5f, 2, 4)), 0, 0.15625f, 0.5f, 1);
  NEAR(degrees(M_PI_F * one), 180);
  NEAR(radians(90.0 * one), M_PI_2);
}

TEST(classes) {
  double4 x = (double4)(-0x1p-1074, -1, INFINITY, NAN) * HIDE(1);
  SAME(long4, isnormal(x), 0, -1, 0, 0);
  SAME(long4, isfinite(x), -1, -1, 0, 0);
  SAME(long4, isinf(x), 0, 0, -1, 0);
  SAME(long4, isordered(x, 0.0), -1, -1, -1, 0);
  SAME(long4, islessgreater(x, -1.0), -1, 0, -1, 0);
  SAME(long4, isnotequal(x, -1.0), -1, 0, -1, -1);
  SAME(long3, signbit(x.xyz), -1, -1, 0);
  CHECK(isnan(x.w) == 1 && isunordered(x.x, x.w) == 1 && isless(x.y, x.x) == 1 && signbit(x.x) == 1);
  CHECK(bitselect(2.0, x.y, -0.0) == -2);
}
