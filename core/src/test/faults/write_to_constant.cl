/*!
[test]
global_size: 1
local_size: 1
arg_in: 0 buffer int[1] 1
!*/

constant int limits[2] = {1, 2};

kernel void lift(global int *out) {
  *(global int *)(size_t)limits = out[0]; // finds READ_ONLY limits 1
}
