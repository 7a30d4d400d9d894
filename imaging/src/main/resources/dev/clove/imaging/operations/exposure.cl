float4 exposure(float4 pixel, float black, float gain) {
  return (float4)(((pixel - black) * gain).xyz, pixel.w);
}
