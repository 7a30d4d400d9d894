// Turns and scales a picture about its centre, with bilinear interpolation.
float pixel(global const float *in, int x, int y, int width, int height) {
  if (x < 0 || y < 0 || x >= width || y >= height) return 0.0f;
  return in[y * width + x];
}

kernel void warp(global float *out, global const float *in, int width, int height, float cosine, float sine) {
  int x = get_global_id(0), y = get_global_id(1);
  if (x >= width || y >= height) return;
  float dx = x - 0.5f * width, dy = y - 0.5f * height;
  float u = cosine * dx - sine * dy + 0.5f * width;
  float v = sine * dx + cosine * dy + 0.5f * height;
  int left = (int)floor(u), top = (int)floor(v);
  float a = u - left, b = v - top;
  float upper = mix(pixel(in, left, top, width, height), pixel(in, left + 1, top, width, height), a);
  float lower = mix(pixel(in, left, top + 1, width, height), pixel(in, left + 1, top + 1, width, height), a);
  out[y * width + x] = mix(upper, lower, b);
}
