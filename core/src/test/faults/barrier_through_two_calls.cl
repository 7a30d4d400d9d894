/*!
[test]
global_size: 4
local_size: 4
arg_in: 0 buffer int[4] repeat 1 2 3
!*/

void meet(void) {
  barrier(CLK_GLOBAL_MEM_FENCE); // finds BARRIER_DIVERGENCE - 1
}

kernel void split(global int *out) {
  int i = get_local_id(0);
  if (i == 0) {
    meet();
    out[i] = 4;
  } else {
    out[i] = 5;
    meet(); // with
  }
}
