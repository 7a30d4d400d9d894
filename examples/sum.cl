/*!
# A kernel with its tests:  ./clove test examples

[config]
name: Sums of work-groups

[test]
name: one sum for each group
global_size: 8
local_size: 4
arg_in:  0 buffer float[8] 1 2 3 4  10 20 30 40
arg_in:  1 int 8
arg_in:  2 buffer float[4] NULL       # local memory
arg_out: 3 buffer float[2] 10 100

[test]
name: items past the end add nothing
global_size: 8
local_size: 8
arg_in:  0 buffer float[5] repeat 1
arg_in:  1 int 5
arg_in:  2 buffer float[8] NULL
arg_out: 3 buffer float[1] 5

[test]
name: adding in pairs keeps rounding small
global_size: 64
local_size: 64
arg_in:  0 buffer float[64] repeat 0.1 0.2
arg_in:  1 int 64
arg_in:  2 buffer float[64] NULL
arg_out: 3 buffer float[1] 9.6 tolerance 2 ulp
!*/

// Each work-group adds up its items in local memory. Its size must be a power of two.
kernel void sum(global const float *in, int count, local float *partial, global float *sums) {
  int item = get_local_id(0);
  partial[item] = get_global_id(0) < count ? in[get_global_id(0)] : 0;
  for (int stride = get_local_size(0) / 2; stride > 0; stride /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < stride) {
      partial[item] += partial[item + stride];
    }
  }
  if (item == 0) {
    sums[get_group_id(0)] = partial[0];
  }
}
