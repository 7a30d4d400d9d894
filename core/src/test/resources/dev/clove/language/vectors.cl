#include "check.h"

TEST(literals) {
  float2 pair = (float2)(HIDE(2), 3);
  SAME(float4, (float4)(1, pair, 4), 1, 2, 3, 4);
  SAME(int3, (int3)HIDE(2.5f), 2, 2, 2);
  SAME(int4, (int4)true, -1);
  float4 braces = {pair, 4, 5}, all_one = 1;
  SAME(float4, braces + all_one, 3, 4, 5, 6);
  CHECK((int4)(1, 2, HIDE(3), 4).z == 3 && ((int2){5, 6}).y == 6);
  CHECK(sizeof(float3) == 16 && vec_step(float3) == 4 && vec_step(pair) == 2);
}

TEST(swizzles) {
  int8 v = (int8)(0, 1, 2, 3, 4, 5, 6, 7) + ZERO;
  SAME(int4, v.hi, 4, 5, 6, 7);
  SAME(int4, v.odd, 1, 3, 5, 7);
  SAME(int2, v.even.lo, 0, 2);
  SAME(int3, v.S701, 7, 0, 1);
  SAME(int4, (v + 1).lo.wzxx, 4, 3, 1, 1);
  int16 wide = (int16)(v, v + 8);
  CHECK(wide.sa == 10 && wide.sF == 15 && (v.s012 + 0).hi.x == 2 && v[HIDE(5)] == 5);
  v.lo.yx = v.lo.xy;
  v.hi.odd += 10;
  v.s2++;
  SAME(int8, v, 1, 0, 3, 3, 4, 15, 6, 17);
  int3 three[2] = {(int3)(1, 2, 3), (int3)(4, 5, 6)};
  three[ZERO].hi = (int2)(7, 8);
  SAME(int3, three[0], 1, 2, 7);
  SAME(int3, three[1], 4, 5, 6);
}

TEST(operators) {
  uchar4 bytes = (uchar4)(200, 100, 1, 0) + (uchar)ZERO;
  SAME(uchar4, bytes + bytes, 144, 200, 2, 0);
  SAME(uchar4, (bytes + bytes) >> 1, 72, 100, 1, 0);
  SAME(uchar4, bytes << 9, 144, 200, 2, 0);
  SAME(uchar4, -bytes, 56, 156, 255, 0);
  SAME(char4, bytes > (uchar)99, -1, -1, 0, 0);
  SAME(char4, !bytes, 0, 0, 0, -1);
  SAME(char4, bytes && bytes - (uchar)1, -1, -1, 0, 0);
  double2 reals = (double2)(0, NAN) + ZERO;
  SAME(long2, reals == reals, -1, 0);
  SAME(long2, reals || 0, 0, -1);
  int2 pair = (int2)(7, -7) + ZERO;
  SAME(int2, pair / 2, 3, -3);
  SAME(int2, 20 % pair, 6, 6);
  SAME(int2, pair++, 7, -7);
  SAME(int2, ~pair, -9, 5);
}

TEST(choice_by_top_bit) {
  int4 mask = (int4)(1, -1, 0, INT_MIN) + ZERO;
  SAME(float4, mask ? (float4)(1) : 2, 2, 1, 2, 1);
  SAME(int4, mask ? 5 : 6, 6, 5, 6, 5);
  SAME(int4, as_uint4(mask) ? mask : 9, 9, -1, 9, INT_MIN);
  SAME(int4, mask.x ? mask : 9, 1, -1, 0, INT_MIN);
  SAME(int4, select((int4)6, (int4)5, mask), 6, 5, 6, 5);
  CHECK(select(6, 5, mask.x) == 5 && any(mask) && !all(mask) && !any(mask.xzz) && all(mask.ywy));
}

TEST(reinterpretation) {
  SAME(uchar4, as_uchar4(HIDE(0x80020304u)), 4, 3, 2, 128);
  CHECK(as_long((short4)(-1, 2, 3, (short)HIDE(-4))) == (long)0xfffc00030002ffff);
  SAME(float2, as_float2(HIDE(0x400000003f800000)), 1, 2);
  CHECK(as_double((int2)(ZERO, 0x3ff00000)) == 1 && as_int(HIDE(-2.0f)) == (int)0xc0000000);
  SAME(int3, as_int3((long2)(HIDE(0x200000001), 3)), 1, 2, 3);
}

TEST(loads_and_stores) {
  short data[8] = {0, 1, 2, 3, 4, 5, 6, 7};
  SAME(short3, vload3(HIDE(1), data + 2), 5, 6, 7);
  vstore3((short3)(9), HIDE(1), data + 1);
  SAME(short8, vload8(0, data), 0, 1, 2, 3, 9, 9, 9, 7);
  ushort halves[8] __attribute__((aligned(8))) = {0};
  vstorea_half3((float3)(1, 2, -2), HIDE(1), (half *)halves);
  SAME(ushort4, vload4(1, halves), 0x3c00, 0x4000, 0xc000, 0);
  SAME(float3, vload_half3(HIDE(1), (half *)halves), 0, 1, 2);
  SAME(float3, vloada_half3(HIDE(1), (half *)halves), 1, 2, -2);
}

TEST(shuffles) {
  float4 x = (float4)(0, 1, 2, 3) + ZERO;
  SAME(float8, shuffle(x, (uint8)(3, 2, 1, 0, 4, 5, 14, 7) + ZERO), 3, 2, 1, 0, 0, 1, 2, 3);
  SAME(float2, shuffle2(x, x + 4, (uint2)(6, 9) + ZERO), 6, 1);
}
