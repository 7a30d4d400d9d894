// The magnitude is the sum of the weights without their signs.
float4 convolution_matrix(PASS, int x, int y, global const float *weights, float gain, float offset,
                          float magnitude, int by_alpha, int red, int green, int blue, int alpha) {
  float4 sum = 0.0f, seen = 0.0f;
  for (int j = 0; j < 5; j++)
    for (int i = 0; i < 5; i++) {
      float weight = weights[5 * j + i];
      if (weight == 0.0f) continue;
      float4 pixel = READ(x + i - 2, y + j - 2);
      sum += weight * (by_alpha ? pixel * (float4)(pixel.www, 1.0f) : pixel);
      seen += fabs(weight * pixel);
    }
  if (by_alpha) sum.w = seen.w > 0.0f ? sum.w * magnitude / seen.w : 0.0f;
  return (int4)(red, green, blue, alpha) != 0 ? sum * gain + offset : READ(x, y);
}
