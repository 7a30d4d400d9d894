/*!
[test]
global_size: 1
local_size: 1
arg_in: 0 buffer int[4] repeat 1 2 3
!*/

kernel void peek(global int *data) {
  int unused = data[4]; // finds OUT_OF_BOUNDS data 1
  data[0] = 0;
}
