/*!
[test]
global_size: 2
local_size: 2
arg_in: 0 buffer int[1] 1
!*/

kernel void patch(global int *word) {
  if (get_global_id(0) == 0) *word = 0; // with
  else ((global uchar *)word)[2] = 9; // finds DATA_RACE word 1
}
