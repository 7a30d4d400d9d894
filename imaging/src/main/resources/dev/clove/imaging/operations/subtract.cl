float4 subtract_aux(float4 pixel, float4 aux) {
  return (float4)((pixel - aux).xyz, pixel.w);
}

float4 subtract_value(float4 pixel, float value) { return subtract_aux(pixel, value); }
