/*!
[test]
global_size: 8
local_size: 4
arg_in: 0 buffer int[4] repeat 1 2 3
!*/

kernel void fetch(global const int *in) {
  local int tile[4];
  async_work_group_copy(tile, in, 4, 0); // finds ASYNC_COPY tile 2
}
