// What every operation may call. A pixel is red, green, blue and alpha.

float4 transparent(int x, int y) { return 0.0f; }

float4 unchanged(float4 pixel) { return pixel; }

float4 apart(float4 pixel) { return pixel; }

// Of linear light, with sRGB's primaries adapted to D50.
float luminance(float4 pixel) {
  return 0.22248840f * pixel.x + 0.71690369f * pixel.y + 0.06060791f * pixel.z;
}

// What premultiplying does to each channel. Alpha counts as at least 2^-16 here, so that a
// transparent pixel keeps its colour. Work on whole pixels leaves them as they lie in memory.
float4 alpha_factors(float4 pixel) {
  float4 floored = fabs(pixel) <= 0x1p-16f ? 0x1p-16f : pixel;
  return (float4)(floored.www, 1.0f);
}

float4 premultiply(float4 pixel) { return pixel * alpha_factors(pixel); }

float4 unpremultiply(float4 pixel) { return pixel / alpha_factors(pixel); }

// The curve of IEC 61966-2-1, continued beyond [0, 1].
float srgb_to_linear(float value) {
  float curved = exp2(2.4f * log2(fmax(value + 0.055f, 0.055f) * (1.0f / 1.055f)));
  return value > 0.04045f ? curved : value * (1.0f / 12.92f);
}

float linear_to_srgb(float value) {
  float curved = 1.0f + 1.055f * (exp2((1.0f / 2.4f) * log2(fmax(value, 0.003f))) - 1.0f);
  return value > 0.0031308f ? curved : value * 12.92f;
}

float4 to_linear(float4 pixel) {
  return (float4)(srgb_to_linear(pixel.x), srgb_to_linear(pixel.y), srgb_to_linear(pixel.z), pixel.w);
}

float4 to_perceptual(float4 pixel) {
  return (float4)(linear_to_srgb(pixel.x), linear_to_srgb(pixel.y), linear_to_srgb(pixel.z), pixel.w);
}

// Division and remainder that round down, for a positive divisor.
int floor_div(int value, int divisor) { return value < 0 ? ~(~value / divisor) : value / divisor; }

int floor_mod(int value, int divisor) { return value - divisor * floor_div(value, divisor); }
