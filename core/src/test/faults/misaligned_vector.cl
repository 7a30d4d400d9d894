/*!
[test]
global_size: 2
local_size: 1
arg_in: 0 buffer float[12] repeat 1 2 3
!*/

kernel void clear(global float *data) {
  *(global float4 *)(data + 6 * get_global_id(0)) = 0; // finds MISALIGNED data 1
}
