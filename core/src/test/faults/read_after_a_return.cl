/*!
[test]
global_size: 4
local_size: 4
arg_in: 0 buffer int[4] repeat 1 2 3
!*/

int *squares(void) {
  int table[4] = {0, 1, 4, 9};
  int *first = table;
  return first;
}

kernel void look_up(global int *out) {
  int i = get_global_id(0);
  out[i] = squares()[i]; // finds OUT_OF_BOUNDS table 4
}
