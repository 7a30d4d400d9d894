float4 levels(float4 pixel, float from, float gain, float to) {
  return (float4)(((pixel - from) * gain + to).xyz, pixel.w);
}
