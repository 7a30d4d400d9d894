float4 over(float4 below, float4 above) { return above + below * (1.0f - above.w); }
