/*!
[test]
global_size: 8
local_size: 4
arg_in: 0 buffer int[8] repeat 1 2 3
arg_in: 1 buffer int[8] repeat 1 2 3
!*/

kernel void mirror(global int *scratch, global int *out) {
  int i = get_global_id(0);
  scratch[i] = i; // finds DATA_RACE scratch 8
  barrier(CLK_GLOBAL_MEM_FENCE);
  out[i] = scratch[7 - i]; // with
}
