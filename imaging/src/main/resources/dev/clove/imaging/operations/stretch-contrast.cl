// A channel that is nearly flat stays as it is.
float4 stretch_contrast(float4 pixel, float4 low, float4 high, int alike) {
  if (alike) {
    low = fmin(low.x, fmin(low.y, low.z));
    high = fmax(high.x, fmax(high.y, high.z));
  }
  return (float4)((high - low < 1e-3f ? pixel : (pixel - low) / (high - low)).xyz, pixel.w);
}
