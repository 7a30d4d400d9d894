// The cubic with B = 1/2 and C = 1/4, at a distance from 0 to 2.
float resample_cubic(float t) {
  return t < 1.0f ? (t - 1.75f) * t * t + 5.0f / 6.0f
                  : ((-1.0f / 3.0f * t + 1.75f) * t - 3.0f) * t + 5.0f / 3.0f;
}

// The value at (x + u, y + v), where pixel (x, y) covers the unit square from there.
float4 resample_at(PASS, int sampler, int x, int y, float u, float v) {
  if (sampler == 0) return READ(x + (int)floor(u), y + (int)floor(v));
  float column = floor(u - 0.5f), row = floor(v - 0.5f);
  x += (int)column, u -= column + 0.5f;
  y += (int)row, v -= row + 0.5f;
  if (sampler == 1)
    return mix(mix(READ(x, y), READ(x + 1, y), u), mix(READ(x, y + 1), READ(x + 1, y + 1), u), v);
  float4 sum = 0.0f;
  for (int j = -1; j <= 2; j++)
    for (int i = -1; i <= 2; i++)
      sum += resample_cubic(fabs(i - u)) * resample_cubic(fabs(j - v)) * READ(x + i, y + j);
  return sum;
}

// The mean of across by down samples. The map back to the input has 32 binary places.
float4 resample(PASS, int x, int y, int sampler, int across, int down,
                long ux, long uy, long u0, long vx, long vy, long v0) {
  long u = ux * x + uy * y + u0, v = vx * x + vy * y + v0;
  float4 sum = 0.0f;
  for (int j = 0; j < down; j++)
    for (int i = 0; i < across; i++) {
      float s = (i + 0.5f) / across, t = (j + 0.5f) / down;
      sum += resample_at(PASS_ON, sampler, (int)(u >> 32), (int)(v >> 32),
                         0x1p-32f * ((float)(uint)u + s * ux + t * uy),
                         0x1p-32f * ((float)(uint)v + s * vx + t * vy));
    }
  return sum / ((float)across * down);
}
