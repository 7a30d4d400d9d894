/*!
[test]
global_size: 2
local_size: 2
arg_in: 0 buffer int[4] repeat 1 2 3
!*/

kernel void fetch(global const int *in) {
  local int tile[4];
  event_t done = async_work_group_copy(tile, in, 4, 0);
  wait_group_events(1, &done);
  wait_group_events(1, &done); // finds ASYNC_COPY - 2
}
