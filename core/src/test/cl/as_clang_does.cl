/*!
# Corners where the specification leaves room, and kernels count on what drivers do.
[config]
require_device_extensions: cl_khr_fp64
build_options: -cl-single-precision-constant

[test]
global_size: 2
arg_in:  0 buffer int[2] 0 5
arg_out: 1 buffer int[8] 0 1 16 1  1 1 16 1
!*/

#define SAVED 1
#pragma push_macro("SAVED")
#undef SAVED
#define SAVED 2
#pragma pop_macro("SAVED")

typedef struct { char c; } __attribute__((aligned)) Padded;

kernel void corners(global int *in, global int *out) {
  int i = get_global_id(0);
  bool set = in[i];
  double largest = DBL_MAX;
  out[4 * i] = ((int4)(set)).z;
  out[4 * i + 1] = SAVED;
  out[4 * i + 2] = sizeof(Padded);
  out[4 * i + 3] = isfinite(largest) && largest > FLT_MAX;
}
