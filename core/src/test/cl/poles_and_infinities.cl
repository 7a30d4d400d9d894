/*!
# The values of C99's annex F, where a lax comparison would take a NaN or an infinity for anything.
[config]
platform_regex: Clove
global_size: 4

[test]
kernel_name: poles
arg_in:  0 buffer float[4] 0 -0.0 -1 inf
arg_out: 1 buffer float4[4] inf inf inf inf  inf inf -inf -inf  inf inf nan -4  inf inf inf 0

[test]
kernel_name: limits
arg_in:  0 buffer float[4] -4 3 0.5 -1
arg_in:  1 float inf
arg_out: 2 buffer float4[4] 4 -4 0 inf  3 3 0 inf  0.5 0.5 inf 0  1 -1 1 1
!*/

kernel void poles(global float *in, global float4 *out) {
  float x = in[get_global_id(0)];
  int sign;
  out[get_global_id(0)] = (float4)(lgamma(x), lgamma_r(x, &sign), tgamma(x), 4 / x);
}

kernel void limits(global float *in, float infinity, global float4 *out) {
  float x = in[get_global_id(0)];
  out[get_global_id(0)] =
      (float4)(copysign(x, nan(0u)), fmod(x, infinity), pow(x, -infinity), pow(x, infinity));
}
