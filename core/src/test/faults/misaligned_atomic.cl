/*!
[test]
global_size: 1
local_size: 1
arg_in: 0 buffer uchar[16] repeat 1
!*/

kernel void count(global uchar *bytes) {
  atomic_inc((global int *)(bytes + 2)); // finds MISALIGNED bytes 1
}
