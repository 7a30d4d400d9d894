/*!
[test]
global_size: 2
local_size: 2
arg_in: 0 buffer float[4] repeat 1 2 3
arg_in: 1 buffer float[2] 1 2
arg_in: 2 int 4
!*/

kernel void total(global const float *in, global float *out, int n) {
  float sum; // with
  for (int i = 0; i < n; i++) sum += in[i];
  out[get_global_id(0)] = sum; // finds UNINITIALISED sum 2
}
