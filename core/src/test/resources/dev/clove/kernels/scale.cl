#include "parts/factor.h"

kernel void scale(global const float *x, global float *y, float by) {
  const int i = get_global_id(0);
  if (i < N) {
    y[i] = x[i] * by * FACTOR;
  }
}
