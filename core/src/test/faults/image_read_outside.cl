/*!
[test]
global_size: 3
local_size: 1
arg_in: 0 image float4 repeat 0.5 image_type 2d image_width 2 image_height 2 image_channel_order RGBA image_channel_data_type FLOAT
arg_in: 1 buffer float[3] repeat 1 2 3
!*/

kernel void row(read_only image2d_t picture, global float *out) {
  int x = get_global_id(0);
  out[x] = read_imagef(picture, (int2)(x, 1)).x; // finds OUT_OF_BOUNDS picture 1
}
