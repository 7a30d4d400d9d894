float4 multiply_aux(float4 pixel, float4 aux) {
  return (float4)((pixel * aux).xyz, pixel.w);
}

float4 multiply_value(float4 pixel, float value) { return multiply_aux(pixel, value); }
