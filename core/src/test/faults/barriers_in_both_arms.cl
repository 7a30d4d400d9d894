/*!
[test]
global_size: 4
local_size: 4
arg_in: 0 buffer int[4] repeat 1 2 3
!*/

kernel void split(global int *out) {
  int i = get_local_id(0);
  if (i % 2 == 0) {
    out[i] = 1;
    barrier(CLK_GLOBAL_MEM_FENCE); // finds BARRIER_DIVERGENCE - 1
    out[i] *= 3;
  } else {
    barrier(CLK_GLOBAL_MEM_FENCE); // with
    out[i] = 2;
  }
}
