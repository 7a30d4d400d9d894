float4 invert_gamma(float4 pixel) { return (float4)((1.0f - pixel).xyz, pixel.w); }
