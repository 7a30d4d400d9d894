/*!
[test]
dimensions: 2
global_size: 4 2
local_size: 2 2
arg_in: 0 buffer int[8] repeat 1 2 3
!*/

kernel void number(global int *grid) {
  int x = get_global_id(0), y = get_global_id(1);
  grid[x * get_global_size(0) + y] = x; // finds OUT_OF_BOUNDS grid 4
}
