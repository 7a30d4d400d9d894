/*!
[test]
global_size: 4
local_size: 4
arg_in: 0 buffer int[4] repeat 1 2 3
!*/

constant int squares[3] = {0, 1, 4};

kernel void look_up(global int *data) {
  size_t i = get_global_id(0);
  data[i] = squares[data[i]]; // finds OUT_OF_BOUNDS squares 1
}
