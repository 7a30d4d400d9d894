/*!
[test]
global_size: 4
local_size: 4
arg_in: 0 buffer int[4] repeat 1 2 3
!*/

kernel void flush(global int *out) {
  local int tile[4];
  tile[get_local_id(0)] = 9; // with
  event_t done = async_work_group_copy(out, tile, 4, 0); // finds DATA_RACE tile 4
  wait_group_events(1, &done);
}
