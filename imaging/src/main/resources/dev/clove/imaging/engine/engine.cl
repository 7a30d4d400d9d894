// What every fused program has. PASS and PASS_ON list the parameters that its functions share.

#define READ(x, y) clove_read(PASS_ON, x, y)
#define WRITE(x, y, ...) clove_write(PASS_ON, x, y, __VA_ARGS__)
#define LEFT clove_left
#define TOP clove_top
#define RIGHT clove_right
#define BOTTOM clove_bottom

// See Batches.
#define BATCHED_COLUMN \
  (max(min(LEFT + ((int)get_global_id(0) & ~15), RIGHT - 16), LEFT) + ((int)get_global_id(0) & 15))

// One float of a pixel, which only a sweep by channel may read and write.
#define READ_CHANNEL(x, y, channel) CLOVE_CHANNEL(const, clove_in0, x, y, channel)
#define WRITE_CHANNEL(x, y, channel, value) (CLOVE_CHANNEL(, clove_out, x, y, channel) = (value))
#define CLOVE_CHANNEL(qualifier, view, x, y, channel) \
  ((global qualifier float *)(view + (((y) - view##_top) * view##_stride + ((x) - view##_left))))[channel]

#define CLOVE_AT(view) view[(y - view##_top) * view##_stride + (x - view##_left)]

int clove_within(int position, int start, int end) { return (position >= start) & (position < end); }

int clove_clamp(int position, int start, int end) { return clamp(position, start, end - 1); }

int clove_wrap(int position, int start, int end) {
  return start + floor_mod(position - start, end - start);
}

// Stored pixels: four floats, four bytes in a uint, or four 16-bit levels in a uint2.
float4 clove_unpack_float4(float4 pixel) { return pixel; }

float4 clove_pack_float4(float4 pixel) { return pixel; }

float clove_fraction(uint bits, int top) { return (int)(bits & top) * (1.0f / top); }

// The nearest level. NaN gives 0.
uint clove_level(float value, int top) {
  return (int)((value > 0.0f ? (value < 1.0f ? value : 1.0f) : 0.0f) * top + 0.5f);
}

float4 clove_unpack_uint(uint bits) {
  return (float4)(clove_fraction(bits, 255), clove_fraction(bits >> 8, 255),
                  clove_fraction(bits >> 16, 255), clove_fraction(bits >> 24, 255));
}

uint clove_pack_uint(float4 pixel) {
  return clove_level(pixel.x, 255) | clove_level(pixel.y, 255) << 8 |
         clove_level(pixel.z, 255) << 16 | clove_level(pixel.w, 255) << 24;
}

float4 clove_unpack_uint2(uint2 bits) {
  return (float4)(clove_fraction(bits.x, 65535), clove_fraction(bits.x >> 16, 65535),
                  clove_fraction(bits.y, 65535), clove_fraction(bits.y >> 16, 65535));
}

uint2 clove_pack_uint2(float4 pixel) {
  return (uint2)(clove_level(pixel.x, 65535) | clove_level(pixel.y, 65535) << 16,
                 clove_level(pixel.z, 65535) | clove_level(pixel.w, 65535) << 16);
}

// On a driver the range is rounded up to whole work-groups.
kernel void clove_each_pixel(PASS) {
#ifdef CLOVE_PADDED
  int x = LEFT + (int)get_global_id(0), y = TOP + (int)get_global_id(1);
  if (x >= RIGHT || y >= BOTTOM) return;
#else
  int x = BATCHED_COLUMN, y = TOP + (int)get_global_id(1);
#endif
  WRITE(x, y, (float4)0.0f);
}
