// The mean along one axis of the input's part of a block.
float4 pixelize_mean(PASS, int x, int y, int down, int size, int origin, int start, int end) {
  int edge = (down ? y : x) * size + origin;
  int first = clamp(edge, start, end), count = clamp(edge + size, start, end) - first;
  float4 sum = 0.0f;
  for (int i = 0; i < count; i++) sum += down ? READ(x, first + i) : READ(first + i, y);
  return sum / (float)max(count, 1);
}

// The shape is a diamond, round or a square. The first two reach a whole width from their centre.
float4 pixelize(PASS, int x, int y, int shape, float4 background, int size_x, int size_y,
                int origin_x, int origin_y, int inset_x, int inset_y, int width, int height) {
  int column = floor_div(x - origin_x, size_x), row = floor_div(y - origin_y, size_y);
  int i = x - origin_x - column * size_x - inset_x, j = y - origin_y - row * size_y - inset_y;
  float across = fabs(i - 0.5f * width) * height, down = fabs(j - 0.5f * height) * width;
  float area = (float)width * height;
  int inside = shape == 0   ? across + down < area
               : shape == 1 ? across * across + down * down <= area * area && area > 0.0f
                            : (uint)i < (uint)width && (uint)j < (uint)height;
  return inside ? READ(column, row) : premultiply(background);
}
