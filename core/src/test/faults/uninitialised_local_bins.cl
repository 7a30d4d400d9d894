/*!
[test]
global_size: 4
local_size: 4
arg_in: 0 buffer int[4] repeat 1 2 3
!*/

kernel void histogram(global int *data) {
  local int bins[4];
  int i = get_local_id(0);
  atomic_inc(&bins[data[i]]);
  barrier(CLK_LOCAL_MEM_FENCE);
  data[i] = bins[i]; // finds UNINITIALISED bins 4
}
