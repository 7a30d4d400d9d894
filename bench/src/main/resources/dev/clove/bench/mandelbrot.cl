// A loop that neighbouring work-items leave at different times.
#pragma OPENCL FP_CONTRACT OFF
kernel void mandelbrot(global int *out, int limit) {
  int width = get_global_size(0);
  float re = get_global_id(0) * (3.0f / width) - 2.0f;
  float im = get_global_id(1) * (3.0f / width) - 1.5f;
  float x = 0, y = 0;
  int steps = 0;
  while (steps < limit && x * x + y * y <= 4.0f) {
    float next = x * x - y * y + re;
    y = 2 * x * y + im;
    x = next;
    steps++;
  }
  out[get_global_id(1) * width + get_global_id(0)] = steps;
}
