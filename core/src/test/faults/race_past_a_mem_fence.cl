/*!
[test]
global_size: 4
local_size: 4
arg_in: 0 buffer int[4] repeat 1 2 3
!*/

kernel void broadcast(global int *out) {
  local int shared[2];
  int i = get_local_id(0);
  if (i == 0) shared[out[0]] = 5; // with
  mem_fence(CLK_LOCAL_MEM_FENCE);
  out[i] = shared[1]; // finds DATA_RACE shared 3
}
