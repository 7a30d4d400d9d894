/*!
[test]
global_size: 8
local_size: 4
arg_in: 0 buffer int[6] repeat 1 2 3
arg_in: 1 int 6
!*/

kernel void guarded(global int *out, int n) {
  int i = get_global_id(0);
  if (i >= n) return;
  barrier(CLK_LOCAL_MEM_FENCE); // finds BARRIER_DIVERGENCE - 1
  out[i] = i;
}
