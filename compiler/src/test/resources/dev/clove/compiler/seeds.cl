#define JOIN(a, b) a##b
#define ALL(f, ...) f(#__VA_ARGS__, ##__VA_ARGS__)
#include "header.h"
#if defined(JOIN) && (1 << 3) / 2 > 'a' || __has_include(<other.h>)
kernel void JOIN(k, 1)(int n) { ALL(printf, INCLUDED(n), __LINE__); }
#elif 0
#error no
#endif
_Pragma("OPENCL EXTENSION cl_khr_fp64 : enable")

kernel void jumps(global int *p, int n) {
  again: switch (p[n] & 7) { case 0: n++; case 1: goto inside; default: break; }
  while (n < 9) { if (p[n]) continue; inside: do n += 2; while (n % 3); }
  if (--n > 0) goto again;
}

typedef struct { char c; union { float f; uint u : 32; } v; short a[3]; } S;
enum E { A = -1, B, C = sizeof(S) };
constant S table[] = {[1] = {'x', .v.f = 1.5f, {1, B}}, {0}};
kernel void tables(global S *p, S s) { S t = table[s.c]; t.a[C % 3]++; *p = s.c ? t : (S){2}; }

kernel void vectors(global float4 *p, global uchar16 *q, global half *h) {
  float4 v = (float4)(p[0].zy, 1, vload_half(0, h));
  v.lo = v.x > 0 ? v.hi : -v.s10;
  q[0].s0123 = convert_uchar4_sat_rte(select(v, clamp(v, 0.f, 9.f), v < p[1])) + as_uchar4(v.w);
}

static int twice(const int *x) { return *x << 1; }
kernel __attribute__((reqd_work_group_size(8, 1, 1))) void groups(global int *p) {
  local int tile[8][2];
  int own[4] = {1, 2};
#pragma unroll
  for (int i = 0; i < 4; i++) own[i] += twice(own + (i ^ 1)) / (i + 1);
  tile[get_local_id(0)][1] = own[p[0] & 3];
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_add(p, tile[7 - get_local_id(0)][1]);
}

kernel void arithmetic(global long *p, uint a, short b, double d) {
  size_t i = get_global_id(0);
  for (long j = a; j > 3; j -= 2) p[i / 8 + j % 4] += (a >> 3) * b - (~a & 0xf0u) + (long)(d * 0x1p3);
  p[i] = (ulong)p % 16 == 0 && b ? min(a, 5u) : rotate(a, 3u), a++;
}

constant sampler_t plain = CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
kernel void images(read_only image2d_t in, global int *out) {
  *out = read_imagei(in, plain, (int2)(get_image_width(in), 0)).x;
}
