/*!
[test]
global_size: 4
local_size: 4
arg_in: 0 buffer int[4] repeat 1 2 3
arg_in: 1 buffer int[4] repeat 1 2 3
!*/

kernel void rotate_all(global int *scratch, global int *out) {
  int i = get_local_id(0);
  scratch[i] = i; // with
  barrier(CLK_LOCAL_MEM_FENCE);
  out[i] = scratch[(i + 1) % 4]; // finds DATA_RACE scratch 4
}
