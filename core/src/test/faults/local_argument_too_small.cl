/*!
[test]
global_size: 8
local_size: 8
arg_in: 0 buffer int[8] repeat 1 2 3
arg_in: 1 buffer int[2] NULL
!*/

kernel void stage(global int *data, local int *scratch) {
  int i = get_local_id(0);
  scratch[i] = data[i]; // finds OUT_OF_BOUNDS scratch 6
}
