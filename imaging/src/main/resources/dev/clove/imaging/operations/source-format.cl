float4 source_format_grey(float4 pixel) { return (float4)((float3)luminance(pixel), pixel.w); }

float4 source_format_opaque(float4 pixel) { return (float4)(pixel.xyz, 1.0f); }
