/*!
[test]
global_size: 2
local_size: 1
arg_in: 0 buffer int[2] 1 2
!*/

kernel void scale(global const int *in) {
  ((global int *)in)[get_global_id(0)] = 0; // finds READ_ONLY in 2
}
