// The product of two square matrices, straight from global memory.
kernel void naive_product(global float *c, global const float *a, global const float *b, int n) {
  int column = get_global_id(0), row = get_global_id(1);
  if (row < n && column < n) {
    float sum = 0.0f;
    for (int k = 0; k < n; k++) sum += a[row * n + k] * b[k * n + column];
    c[row * n + column] = sum;
  }
}
