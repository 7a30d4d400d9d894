/*!
[test]
global_size: 8
local_size: 8
arg_in: 0 buffer int[8] repeat 1 2 3
!*/

kernel void wait_for_some(global int *out) {
  int i = get_local_id(0);
  if (i < 4) {
    barrier(CLK_LOCAL_MEM_FENCE); // finds BARRIER_DIVERGENCE - 1
  }
  out[i] = i;
}
