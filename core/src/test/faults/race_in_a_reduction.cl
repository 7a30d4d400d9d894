/*!
[test]
global_size: 8
local_size: 8
arg_in: 0 buffer int[8] repeat 1 2 3
!*/

kernel void sum(global int *data) {
  local int part[8];
  int i = get_local_id(0);
  part[i] = data[i];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int step = 4; step > 0; step /= 2) {
    if (i < step) {
      int other = part[i + step]; // with
      part[i] += other; // finds DATA_RACE part 4
    }
  }
  if (i == 0) data[0] = part[0];
}
