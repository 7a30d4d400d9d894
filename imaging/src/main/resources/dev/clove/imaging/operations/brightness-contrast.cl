float4 brightness_contrast(float4 pixel, float contrast, float brightness) {
  return (float4)(((pixel - 0.5f) * contrast + (brightness + 0.5f)).xyz, pixel.w);
}
