/*!
[test]
global_size: 4
local_size: 2
arg_in: 0 buffer int[4] repeat 1 2 3
arg_in: 1 buffer int[4] repeat 1 2 3
!*/

int at(global const int *row, int i) {
  return row[i]; // finds OUT_OF_BOUNDS in 1
}

kernel void shift(global const int *in, global int *out) {
  int i = get_global_id(0);
  out[i] = at(in, i + 1);
}
