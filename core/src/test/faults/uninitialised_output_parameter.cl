/*!
[test]
global_size: 2
local_size: 2
arg_in: 0 buffer int[2] 1 2
!*/

void halve(int n, int *result) {
  if (n % 2 == 0) *result = n / 2;
}

kernel void halves(global int *data) {
  int i = get_global_id(0), half_of;
  halve(data[i], &half_of);
  data[i] = half_of; // finds UNINITIALISED half_of 1
}
