float4 gamma_aux(float4 pixel, float4 aux) {
  return (float4)(pow(fabs(pixel.xyz), aux.xyz) * (pixel.xyz < 0.0f ? -1.0f : (float3)1.0f), pixel.w);
}

float4 gamma_value(float4 pixel, float value) { return gamma_aux(pixel, value); }
