/*!
[test]
global_size: 8
local_size: 4
arg_in: 0 buffer int[6] repeat 1 2 3
!*/

kernel void fill(global int *out) {
  out[get_global_id(0)] = 7; // finds OUT_OF_BOUNDS out 2
}
