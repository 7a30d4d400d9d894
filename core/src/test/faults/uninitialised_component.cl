/*!
[test]
global_size: 1
local_size: 1
arg_in: 0 buffer float[4] repeat 1 2 3
!*/

kernel void colour(global float4 *out) {
  float4 c;
  c.xyz = out->zyx;
  *out = c * 2; // finds UNINITIALISED c 1
}
