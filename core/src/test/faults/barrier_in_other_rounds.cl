/*!
[test]
global_size: 4
local_size: 4
arg_in: 0 buffer int[4] repeat 1 2 3
!*/

kernel void skip(global int *out) {
  int i = get_local_id(0);
  for (int other = 0; other < 4; other++) {
    if (other == i) continue;
    barrier(CLK_GLOBAL_MEM_FENCE); // finds BARRIER_DIVERGENCE - 3
    out[i] += other;
  }
}
