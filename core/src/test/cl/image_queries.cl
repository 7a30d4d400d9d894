/*!
[config]
need_image_support: true

[test]
kernel_name: line
arg_in:  0 image float4 repeat 0 image_type 1d image_width 5 \
         image_channel_order RGBA image_channel_data_type FLOAT
arg_out: 1 buffer int[3] 5 0x10B5 0x10DE

[test]
kernel_name: lines
arg_in:  0 image uchar4 repeat 0 image_type 1d_array image_width 5 image_array_size 3 \
         image_channel_order BGRA image_channel_data_type UNORM_INT8
arg_out: 1 buffer int[5] 5 3 8 0x10B6 0x10D2

[test]
kernel_name: plane
arg_in:  0 image short4 repeat 0 image_type 2d image_width 5 image_height 4 \
         image_channel_order RGBA image_channel_data_type SIGNED_INT16
arg_out: 1 buffer int[6] 5 4 5 4 0x10B5 0x10D8

[test]
kernel_name: planes
arg_in:  0 image float4 repeat 0 image_type 2d_array image_width 5 image_height 4 \
         image_array_size 3 image_channel_order RGBA image_channel_data_type FLOAT
arg_out: 1 buffer int[5] 5 4 5 4 3

[test]
kernel_name: volume
arg_in:  0 image float4 repeat 0 image_type 3d image_width 5 image_height 4 image_depth 2 \
         image_channel_order RGBA image_channel_data_type FLOAT
arg_out: 1 buffer int[7] 5 4 2 0 5 4 2
!*/

#define FORMAT(image) (int2)(get_image_channel_order(image), get_image_channel_data_type(image))

kernel void line(image1d_t image, global int *out) {
  vstore3((int3)(get_image_width(image), FORMAT(image)), 0, out);
}

kernel void lines(write_only image1d_array_t image, global int *out) {
  out[0] = get_image_width(image);
  out[1] = get_image_array_size(image);
  out[2] = sizeof get_image_array_size(image);
  vstore2(FORMAT(image), 0, out + 3);
}

kernel void plane(write_only image2d_t image, global int *out) {
  vstore4((int4)(get_image_dim(image), get_image_width(image), get_image_height(image)), 0, out);
  vstore2(FORMAT(image), 2, out);
}

kernel void planes(read_only image2d_array_t image, global int *out) {
  vstore4((int4)(get_image_dim(image), get_image_width(image), get_image_height(image)), 0, out);
  out[4] = get_image_array_size(image);
}

int3 extents(read_only image3d_t image) {
  return (int3)(get_image_width(image), get_image_height(image), get_image_depth(image));
}

kernel void volume(read_only image3d_t image, global int *out) {
  vstore4(get_image_dim(image), 0, out);
  vstore3(extents(image), 0, out + 4);
}
