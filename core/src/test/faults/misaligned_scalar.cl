/*!
[test]
global_size: 1
local_size: 1
arg_in: 0 buffer uchar[16] repeat 1
arg_in: 1 buffer int[1] 1
!*/

kernel void parse(global const uchar *bytes, global int *out) {
  out[0] = *(global const int *)(bytes + 1); // finds MISALIGNED bytes 1
}
