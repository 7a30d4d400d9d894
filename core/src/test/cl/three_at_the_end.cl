/*!
# Nothing follows the last three elements, so an access of four would leave the buffer.
[test]
kernel_name: floats
global_size: 16
arg_in:  0 buffer float[48] repeat 1 2 3
arg_out: 1 buffer float[48] repeat 3 2 1

[test]
kernel_name: halves
global_size: 17
arg_in:  0 buffer ushort[51] repeat 0x3c00 0x4000 0x4200
arg_out: 1 buffer ushort[51] repeat 0x4200 0x4000 0x3c00

[test]
kernel_name: arrays
arg_in:  0 buffer uchar[7] 1 2 3 4 5 6 7
arg_out: 1 buffer uchar[3] 15 18 21
!*/

kernel void floats(global float *in, global float *out) {
  vstore3(vload3(get_global_id(0), in).zyx, get_global_id(0), out);
}

kernel void halves(global half *in, global half *out) {
  vstore_half3(vload_half3(get_global_id(0), in).zyx, get_global_id(0), out);
}

kernel void arrays(constant uchar *in, global uchar *out) {
  local uchar tile[7];
  uchar own[7];
  for (int i = 0; i < 7; i++) own[i] = tile[i] = in[i];
  vstore3(vload3(1, in + 1) + vload3(1, tile + 1) + vload3(1, own + in[0]), 0, out);
}
