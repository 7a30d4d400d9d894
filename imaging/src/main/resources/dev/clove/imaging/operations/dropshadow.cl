// Takes only alpha from the pixel, which may be in any format.
float4 dropshadow(float4 pixel, float4 color, float opacity) {
  return premultiply(color) * (pixel.w * opacity);
}
