/*!
[test]
dimensions: 2
global_size: 2 3
local_size: 1 1
arg_in: 0 image float4 repeat 0.5 image_type 2d image_width 2 image_height 2 image_channel_order RGBA image_channel_data_type FLOAT
!*/

kernel void paint(write_only image2d_t picture) {
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  write_imagef(picture, at, (float4)1); // finds OUT_OF_BOUNDS picture 2
}
