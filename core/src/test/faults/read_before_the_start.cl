/*!
[test]
global_size: 8
local_size: 4
arg_in: 0 buffer int[8] repeat 1 2 3
arg_in: 1 buffer int[8] repeat 1 2 3
!*/

kernel void difference(global const int *in, global int *out) {
  int i = get_global_id(0);
  out[i] = in[i] - in[i - 1]; // finds OUT_OF_BOUNDS in 1
}
