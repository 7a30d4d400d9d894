/*!
[test]
global_size: 4
local_size: 4
arg_in: 0 buffer int[6] repeat 1 2 3
arg_in: 1 int 6
!*/

kernel void stride(global int *data, int n) {
  for (int i = get_local_id(0); i < n; i += 4) {
    data[i]++;
    barrier(CLK_GLOBAL_MEM_FENCE); // finds BARRIER_DIVERGENCE - 1
  }
}
