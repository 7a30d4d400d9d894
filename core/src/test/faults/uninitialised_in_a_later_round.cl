/*!
[test]
global_size: 1
local_size: 1
arg_in: 0 buffer int[2] 1 2
!*/

kernel void rounds(global int *out) {
  for (int i = 0; i < 2; i++) {
    int value;
    if (i == 0) value = 5;
    out[i] = value; // finds UNINITIALISED value 1
  }
}
