/*!
[test]
global_size: 8
local_size: 8
arg_in: 0 buffer int[8] repeat 1 2 3
!*/

kernel void stage(global int *data) {
  local int tile[4];
  int i = get_local_id(0);
  tile[i] = data[i]; // finds OUT_OF_BOUNDS tile 4
  barrier(CLK_LOCAL_MEM_FENCE);
  data[i] = tile[i & 3];
}
