// Folds each column of a tile into that column's least and greatest values so far. NaN is ignored.
kernel void fold_columns(global const float4 *tile, int stride, int rows, global float4 *least,
                         global float4 *greatest) {
  int x = get_global_id(0);
  float4 low = least[x], high = greatest[x];
  for (int y = 0; y < rows; y++) {
    float4 pixel = tile[y * stride + x];
    low = pixel < low ? pixel : low;
    high = pixel > high ? pixel : high;
  }
  least[x] = low;
  greatest[x] = high;
}
