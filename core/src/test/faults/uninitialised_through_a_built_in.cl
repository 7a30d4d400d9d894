/*!
[test]
global_size: 1
local_size: 1
arg_in: 0 buffer float[4] repeat 1 2 3
!*/

kernel void wave(global float *out) {
  float angles[2];
  angles[(int)out[0]] = 1;
  out[1] = sin(angles[(int)out[0] - 1]); // finds UNINITIALISED angles 1
}
