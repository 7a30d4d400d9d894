float4 difference(float4 below, float4 above) {
  float alpha = below.w + above.w - below.w * above.w;
  float4 blend = below + above - 2.0f * fmin(above * below.w, below * above.w);
  return (float4)(fmin(fmax(blend, 0.0f), alpha).xyz, alpha);
}
