/*!
[test]
global_size: 1
local_size: 1
arg_in: 0 buffer int[4] repeat 1 2 3
!*/

kernel void gather(global int *data) {
  int places[4];
  places[data[0]] = 0;
  data[0] = data[places[data[1]]]; // finds UNINITIALISED places 1
}
