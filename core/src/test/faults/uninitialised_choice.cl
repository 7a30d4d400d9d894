/*!
[test]
global_size: 2
local_size: 2
arg_in: 0 buffer int[2] 1 2
!*/

kernel void choose(global int *data) {
  int i = get_global_id(0), spare;
  data[i] = select(spare, 7, i); // finds UNINITIALISED spare 1
}
