/*!
[test]
global_size: 1
local_size: 1
arg_in: 0 buffer int[4] repeat 1 2 3
arg_in: 1 int 4
!*/

kernel void window(global int *out, int n) {
  int taps[4];
  for (int i = 0; i <= n; i++) {
    taps[i] = i; // finds OUT_OF_BOUNDS taps 1
  }
  out[0] = taps[out[1]];
}
