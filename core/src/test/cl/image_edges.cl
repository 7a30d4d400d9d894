/*!
# The specification leaves much of this open, and drivers differ on the rest.
[config]
platform_regex: Clove

[test]
name: a read outside gives the border colour, not the next row
kernel_name: read_unchecked
global_size: 6
arg_in:  0 image int 1 2 3 4 image_type 2d image_width 2 image_height 2 \
         image_channel_order R image_channel_data_type SIGNED_INT32
arg_in:  1 buffer int2[6] 1 1  2 0  -1 1  0 2  0 -2147483648  2147483647 2147483647
arg_out: 2 buffer int2[6] 4 1  0 1   0 1  0 1  0 1            0 1

[test]
name: a write outside does nothing
kernel_name: write_unchecked
global_size: 5 4
arg_out: 0 image uchar 11 12 21 22 image_type 2d image_width 2 image_height 2 \
         image_channel_order R image_channel_data_type UNSIGNED_INT8

[test]
name: a tie between layers goes to the even one
kernel_name: layer
global_size: 7
arg_in:  0 image uint 10 11 12 13 image_type 1d_array image_width 1 image_array_size 4 \
         image_channel_order A image_channel_data_type UNSIGNED_INT32
arg_in:  1 buffer float[7] -1e30 0.5 1.5 2.5 3.5 1e30 nan
arg_out: 2 buffer uint[7]  10    10  12  12  13  13   10

[test]
name: far coordinates stop at the edge
kernel_name: sample
global_size: 4
arg_in:  0 image float 1 2 4 image_type 1d image_width 3 \
         image_channel_order R image_channel_data_type FLOAT
arg_in:  1 sampler normalized_coords 0 addressing_mode CLAMP_TO_EDGE filter_mode LINEAR
arg_in:  2 buffer float[4] -1e30 1e30 2147483648 nan
arg_out: 3 buffer float[4] 1     4    4          nan

[test]
name: a tiny negative coordinate repeats into the image
kernel_name: sample
global_size: 5
arg_in:  0 image float 1 2 4 image_type 1d image_width 3 \
         image_channel_order R image_channel_data_type FLOAT
arg_in:  1 sampler normalized_coords 1 addressing_mode REPEAT filter_mode NEAREST
arg_in:  2 buffer float[5] -1e-20 -0.01 1e30 inf nan
arg_out: 3 buffer float[5] 1      4     1    1   1

[test]
name: a linear filter without addressing may touch the edge
kernel_name: sample
global_size: 3
arg_in:  0 image float 1 2 4 image_type 1d image_width 3 \
         image_channel_order R image_channel_data_type FLOAT
arg_in:  1 sampler normalized_coords 0 addressing_mode NONE filter_mode LINEAR
arg_in:  2 buffer float[3] 0 2.5 3
arg_out: 3 buffer float[3] 1 4   4

[test]
name: each work-item may choose its sampler
kernel_name: choose
global_size: 4
arg_in:  0 image float 1 2 4 image_type 1d image_width 3 \
         image_channel_order R image_channel_data_type FLOAT
arg_in:  1 float2 1.75 0
arg_in:  2 sampler normalized_coords 0 addressing_mode CLAMP filter_mode LINEAR
arg_out: 3 buffer float[4] 2 2.5 2 2.5
!*/

constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;

kernel void read_unchecked(image2d_t image, global int2 *at, global int2 *out) {
  out[get_global_id(0)] = read_imagei(image, at[get_global_id(0)]).xw;
}

kernel void write_unchecked(write_only image2d_t image) {
  int x = get_global_id(0), y = get_global_id(1);
  write_imageui(image, (int2)(x - 1, y - 1), 10 * y + x);
}

kernel void layer(image1d_array_t image, global float *at, global uint *out) {
  out[get_global_id(0)] = read_imageui(image, nearest, (float2)(0, at[get_global_id(0)])).w;
}

kernel void sample(image1d_t image, sampler_t sampler, global float *at, global float *out) {
  out[get_global_id(0)] = read_imagef(image, sampler, at[get_global_id(0)]).x;
}

kernel void choose(image1d_t image, float2 at, sampler_t other, global float *out) {
  int i = get_global_id(0);
  out[i] = (i % 2 ? read_imagef(image, other, at.x) : read_imagef(image, nearest, at.x)).x;
}
