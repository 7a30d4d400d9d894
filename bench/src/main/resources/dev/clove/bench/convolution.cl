// A square filter from constant memory. Beyond the picture, its edge repeats.
kernel void convolution(global float *out, global const float *in, constant float *filter,
                        int width, int height, int radius) {
  int x = get_global_id(0), y = get_global_id(1);
  if (x >= width || y >= height) return;
  float sum = 0.0f;
  int tap = 0;
  for (int dy = -radius; dy <= radius; dy++) {
    int row = clamp(y + dy, 0, height - 1);
    for (int dx = -radius; dx <= radius; dx++) {
      int column = clamp(x + dx, 0, width - 1);
      sum += filter[tap++] * in[row * width + column];
    }
  }
  out[y * width + x] = sum;
}
