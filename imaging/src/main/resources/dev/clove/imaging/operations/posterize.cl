float4 posterize(float4 pixel, float levels) {
  return (float4)((trunc(pixel * levels + 0.5f) / levels).xyz, pixel.w);
}
