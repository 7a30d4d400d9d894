/*!
[test]
global_size: 4
local_size: 4
arg_in: 0 buffer int[1] 1
arg_in: 1 buffer int[4] repeat 1 2 3
!*/

kernel void ticket(global int *counter, global int *out) {
  atomic_inc(counter); // finds DATA_RACE counter 6
  out[get_global_id(0)] = *counter; // with
}
