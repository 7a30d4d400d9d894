/*!
[test]
global_size: 4
local_size: 4
arg_in: 0 buffer int[4] repeat 1 2 3
!*/

kernel void rotate_all(global int *out) {
  local int tile[4];
  int i = get_local_id(0);
  tile[i] = i; // with
  barrier(CLK_GLOBAL_MEM_FENCE);
  out[i] = tile[(i + 1) % 4]; // finds DATA_RACE tile 4
}
