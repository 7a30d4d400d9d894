float4 saturation_rgb(float4 pixel, float scale) {
  return (float4)(pixel.xyz * scale + luminance(pixel) * (1.0f - scale), pixel.w);
}

// CIE XYZ, with each axis divided by that of D50, so that white is 1, 1, 1.
float3 saturation_to_xyz(float4 pixel) {
  return (float3)(0.45222313f * pixel.x + 0.39941459f * pixel.y + 0.14836228f * pixel.z,
                  luminance(pixel),
                  0.01686969f * pixel.x + 0.11766264f * pixel.y + 0.86546767f * pixel.z);
}

float4 saturation_from_xyz(float x, float y, float z, float alpha) {
  return (float4)(3.02207773f * x - 1.61727697f * y - 0.40480076f * z,
                  -0.94375564f * x + 1.91616069f * y + 0.02759496f * z,
                  0.06939976f * x - 0.22898320f * y + 1.15958343f * z, alpha);
}

// CIELAB's cube root, which is a straight line near zero, and its inverse.
float saturation_root(float t) {
  return t > 216.0f / 24389.0f ? cbrt(t) : 841.0f / 108.0f * t + 4.0f / 29.0f;
}

float saturation_cube(float t) {
  return t > 6.0f / 29.0f ? t * t * t : 108.0f / 841.0f * (t - 4.0f / 29.0f);
}

// a* and b* are the distances of the roots of X and Z from that of Y.
float4 saturation_lab(float4 pixel, float scale) {
  float3 xyz = saturation_to_xyz(pixel);
  float grey = saturation_root(xyz.y);
  return saturation_from_xyz(saturation_cube(grey + scale * (saturation_root(xyz.x) - grey)), xyz.y,
                             saturation_cube(grey + scale * (saturation_root(xyz.z) - grey)),
                             pixel.w);
}

// In the chromaticities u' and v' of CIE 1976, white lies at 4/19, 9/19.
float4 saturation_yuv(float4 pixel, float scale) {
  float3 xyz = saturation_to_xyz(pixel);
  float sum = xyz.x + 15.0f * xyz.y + 3.0f * xyz.z;
  float u = 4.0f / 19.0f + scale * (4.0f * xyz.x / sum - 4.0f / 19.0f);
  float v = 9.0f / 19.0f + scale * (9.0f * xyz.y / sum - 9.0f / 19.0f);
  if (sum == 0.0f || fabs(v) < 1e-10f) return (float4)(0.0f, 0.0f, 0.0f, pixel.w);
  float unit = xyz.y / (4.0f * v);
  return saturation_from_xyz(9.0f * u * unit, xyz.y, (12.0f - 3.0f * u - 20.0f * v) * unit, pixel.w);
}
