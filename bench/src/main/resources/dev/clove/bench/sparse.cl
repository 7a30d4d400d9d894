// A matrix in compressed rows times a vector, one row a work-item.
kernel void sparse(global float *y, global const int *starts, global const int *columns,
                   global const float *values, global const float *x, int rows) {
  int row = get_global_id(0);
  if (row < rows) {
    float sum = 0.0f;
    int end = starts[row + 1];
    for (int j = starts[row]; j < end; j++) sum += values[j] * x[columns[j]];
    y[row] = sum;
  }
}
