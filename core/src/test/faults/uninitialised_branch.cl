/*!
[test]
global_size: 4
local_size: 4
arg_in: 0 buffer int[4] repeat 1 2 3
!*/

kernel void mark(global int *data) {
  int i = get_global_id(0), found;
  if (data[i] == 2) found = 1;
  if (found) data[i] = 0; // finds UNINITIALISED found 3
}
