float4 opacity(float4 pixel, float value) { return pixel * (float4)(1.0f, 1.0f, 1.0f, value); }

float4 opacity_masked(float4 pixel, float4 mask, float value) {
  return opacity(pixel, value * luminance(mask));
}
