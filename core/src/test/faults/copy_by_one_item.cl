/*!
[test]
global_size: 4
local_size: 4
arg_in: 0 buffer int[4] repeat 1 2 3
!*/

kernel void fetch(global const int *in) {
  local int tile[4];
  if (get_local_id(0) == 0) {
    event_t done = async_work_group_copy(tile, in, 4, 0); // finds ASYNC_COPY tile 1
    wait_group_events(1, &done); // finds BARRIER_DIVERGENCE - 1
  }
}
