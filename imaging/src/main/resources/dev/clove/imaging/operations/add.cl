float4 add_aux(float4 pixel, float4 aux) {
  return (float4)((pixel + aux).xyz, pixel.w);
}

float4 add_value(float4 pixel, float value) { return add_aux(pixel, value); }
