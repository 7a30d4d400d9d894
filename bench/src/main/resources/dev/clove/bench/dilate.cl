// The brightest pixel in a horizontal window. Dimension 0 is the row, and the input has a margin.
kernel void dilate(global float4 *out, global const float4 *in, int width, int radius) {
  int row = get_global_id(0), column = get_global_id(1);
  if (column >= width) return;
  global const float4 *window = in + row * (width + 2 * radius) + column;
  float4 best = -INFINITY;
  for (int i = 0; i <= 2 * radius; i++) best = window[i] > best ? window[i] : best;
  out[row * width + column] = best;
}
