float4 unsharp_detail(float4 pixel, float4 blurred) { return (float4)((pixel - blurred).xyz, pixel.w); }

// White where twice the detail, as an sRGB grey, reaches the threshold.
float4 unsharp_edges(float4 detail, float threshold) {
  float edge = linear_to_srgb(2.0f * luminance(fabs(detail))) >= threshold ? 1.0f : 0.0f;
  return (float4)(edge, edge, edge, detail.w);
}

float4 unsharp_masked(float4 detail, float4 edges) { return detail * edges; }

float4 unsharp_add(float4 pixel, float4 detail, float scale) {
  return (float4)((pixel + scale * detail).xyz, pixel.w);
}
