/*!
[test]
global_size: 4
local_size: 4
arg_in: 0 buffer int[4] repeat 1 2 3
arg_in: 1 buffer int[4] repeat 1 2 3
!*/

kernel void fetch(global const int *in, global int *out) {
  local int tile[4];
  int i = get_local_id(0);
  event_t done = async_work_group_copy(tile, in, 4, 0); // with
  barrier(CLK_LOCAL_MEM_FENCE);
  out[i] = tile[i]; // finds DATA_RACE tile 4
  wait_group_events(1, &done);
}
