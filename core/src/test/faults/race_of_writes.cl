/*!
[test]
global_size: 4
local_size: 1
arg_in: 0 buffer int[1] 1
!*/

kernel void last(global int *winner) {
  winner[0] = get_global_id(0); // finds DATA_RACE winner 3
}
