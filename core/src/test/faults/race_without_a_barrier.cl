/*!
[test]
global_size: 8
local_size: 8
arg_in: 0 buffer int[8] repeat 1 2 3
!*/

kernel void reverse(global int *data) {
  local int tile[8];
  int i = get_local_id(0);
  tile[i] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  tile[i] = data[i]; // finds DATA_RACE tile 8
  data[i] = tile[7 - i]; // with
}
