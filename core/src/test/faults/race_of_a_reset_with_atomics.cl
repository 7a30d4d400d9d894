/*!
[test]
global_size: 8
local_size: 4
arg_in: 0 buffer int[1] 1
!*/

kernel void count(global int *counter) {
  if (get_global_id(0) == 0) *counter = 0; // with
  barrier(CLK_GLOBAL_MEM_FENCE);
  atomic_inc(counter); // finds DATA_RACE counter 4
}
