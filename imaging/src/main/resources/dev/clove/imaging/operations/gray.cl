float4 gray(float4 pixel) { return (float4)((float3)luminance(pixel), pixel.w); }
