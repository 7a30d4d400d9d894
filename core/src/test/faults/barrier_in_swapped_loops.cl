/*!
[test]
global_size: 2
local_size: 2
arg_in: 0 buffer int[4] repeat 1 2 3
!*/

void meet(void) {
  barrier(CLK_GLOBAL_MEM_FENCE); // finds BARRIER_DIVERGENCE - 2
}

kernel void walk(global int *out) {
  int i = get_local_id(0);
  int rows = i ? 3 : 1, columns = i ? 1 : 3;
  for (int row = 0; row < rows; row++)
    for (int column = 0; column < columns; column++) meet(); // with
  out[i] = rows;
}
