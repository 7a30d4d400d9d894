/*!
[test]
global_size: 4
local_size: 4
arg_in: 0 buffer int[8] repeat 1 2 3
arg_in: 1 buffer int[4] repeat 1 2 3
!*/

kernel void sweep(global const int *in, global int *out) {
  local int tile[4];
  int i = get_local_id(0), sum = 0;
  for (int round = 0; round < 2; round++) {
    tile[i] = in[4 * round + i]; // with
    barrier(CLK_LOCAL_MEM_FENCE);
    sum += tile[3 - i]; // finds DATA_RACE tile 4
  }
  out[i] = sum;
}
