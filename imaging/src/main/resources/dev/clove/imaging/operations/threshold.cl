float4 threshold_pixel(int white, float alpha) { return (float4)((float3)(white ? 1.0f : 0.0f), alpha); }

float4 threshold_aux(float4 pixel, float4 aux) {
  return threshold_pixel(luminance(pixel) >= luminance(aux), pixel.w);
}

float4 threshold_value(float4 pixel, float value) {
  return threshold_pixel(linear_to_srgb(luminance(pixel)) >= value, pixel.w);
}
