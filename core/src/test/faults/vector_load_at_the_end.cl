/*!
[test]
global_size: 2
local_size: 1
arg_in: 0 buffer float[7] repeat 1 2 3
arg_in: 1 buffer float[2] 1 2
!*/

kernel void sums(global const float *in, global float *out) {
  size_t i = get_global_id(0);
  float4 v = vload4(i, in); // finds OUT_OF_BOUNDS in 1
  out[i] = 1;
  if (i == 0) out[i] = v.x + v.w;
  else vstore2(v.lo + v.hi, 1, out); // finds OUT_OF_BOUNDS out 1
}
