/*!
[test]
global_size: 1
local_size: 1
arg_in: 0 buffer int[4] repeat 1 2 3
arg_in: 1 int 4
!*/

kernel void corner(global int *out, int column) {
  local int tile[4][4];
  tile[1][0] = 1;
  tile[0][column] = 2; // finds OUT_OF_BOUNDS tile 1
  out[0] = tile[1][0];
}
