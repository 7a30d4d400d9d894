/*!
[test]
global_size: 8
local_size: 8
arg_in: 0 buffer int[9] repeat 1 2 3
!*/

kernel void shift(global int *data) {
  int i = get_global_id(0);
  int next = data[i + 1]; // with
  data[i] = next; // finds DATA_RACE data 7
}
