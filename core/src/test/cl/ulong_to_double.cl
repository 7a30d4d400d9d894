/*!
# Doubles above 2^63 are 2048 apart. A tie goes to the even one, and the lowest bit breaks it.
[config]
require_device_extensions: cl_khr_fp64

[test]
global_size: 6
arg_in:  0 buffer ulong[6] 0x8000000000000400 0x8000000000000401 0x8000000000000c00 \
                           0x8000000000000bff 0xfffffffffffffbff 0xffffffffffffffff
arg_out: 1 buffer double[6] 0x1p63 0x1.0000000000001p63 0x1.0000000000002p63 \
                            0x1.0000000000001p63 0x1.fffffffffffffp63 0x1p64
!*/

kernel void convert(global ulong *in, global double *out) {
  out[get_global_id(0)] = in[get_global_id(0)];
}
