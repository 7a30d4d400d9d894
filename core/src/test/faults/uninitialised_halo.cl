/*!
[test]
global_size: 4
local_size: 4
arg_in: 0 buffer int[4] repeat 1 2 3
!*/

kernel void smooth(global int *data) {
  local int tile[5];
  int i = get_local_id(0);
  tile[i] = data[i];
  barrier(CLK_LOCAL_MEM_FENCE);
  data[i] = tile[i] + tile[i + 1]; // finds UNINITIALISED tile 1
}
