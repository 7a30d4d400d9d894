/*!
[test]
global_size: 8
local_size: 8
arg_in: 0 buffer int[8] repeat 1 2 3
arg_in: 1 buffer int[1] repeat 0
!*/

kernel void sum(global const int *in, global int *total) {
  total[0] += in[get_global_id(0)]; // finds DATA_RACE total 14
}
