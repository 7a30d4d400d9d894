/*!
[test]
global_size: 4
local_size: 4
arg_in: 0 buffer int[4] repeat 1 2 3
arg_in: 1 buffer int[3] repeat 0
!*/

kernel void count(global const int *keys, global int *bins) {
  atomic_inc(&bins[keys[get_global_id(0)]]); // finds OUT_OF_BOUNDS bins 1
}
