float4 edge_sobel(PASS, int x, int y, int horizontal, int vertical, int keep_sign) {
  float4 rising = READ(x + 1, y - 1) - READ(x - 1, y + 1);
  float4 falling = READ(x + 1, y + 1) - READ(x - 1, y - 1);
  float4 across = horizontal ? rising + falling + 2.0f * (READ(x + 1, y) - READ(x - 1, y)) : 0.0f;
  float4 up = vertical ? rising - falling + 2.0f * (READ(x, y - 1) - READ(x, y + 1)) : 0.0f;
  float4 edge = horizontal && vertical ? sqrt((across * across + up * up) / 32.0f)
                : keep_sign            ? 0.5f + (across + up) / 8.0f
                                       : fabs(across + up) / 4.0f;
  return (float4)(edge.xyz, READ(x, y).w);
}
