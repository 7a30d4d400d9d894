/*!
[test]
global_size: 2
local_size: 1
arg_in: 0 buffer int[1] NULL
arg_in: 1 buffer int[2] 1 2
!*/

kernel void add(global const int *optional, global int *out) {
  out[get_global_id(0)] += optional[0]; // finds OUT_OF_BOUNDS optional 2
}
