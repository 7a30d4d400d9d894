/*!
[test]
global_size: 4
local_size: 4
arg_in: 0 buffer int[6] repeat 1 2 3
!*/

kernel void fetch(global const int *in) {
  local int tile[8];
  event_t done = async_work_group_copy(tile, in, 8, 0); // finds OUT_OF_BOUNDS in 2
  wait_group_events(1, &done);
}
