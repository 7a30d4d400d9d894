// The iteration's steps for a matrix in compressed sparse rows. Vectors are plain complex arrays.
#include "krylov.cl"

// Neighbouring items take neighbouring rows, and each takes `depth` of them.
#define WIDTH (GROUP * LANES)
#define FOR_EACH_ROW(row)                                                        \
  long first = (long)get_global_id(1) * depth * WIDTH;                           \
  long end = min(first + (long)depth * WIDTH, (long)size);                       \
  for (long row = first + get_global_id(0); row < end; row += WIDTH)

INLINE Complex get(global const double *vector, long index) {
  return make(vector[2 * index], vector[2 * index + 1]);
}

INLINE void put(global double *vector, long index, Complex value) {
  vector[2 * index] = value.re;
  vector[2 * index + 1] = value.im;
}

kernel void turn(global const double *state, global double *x, int moves_x, global const double *r,
                 global double *p, int size, int depth) {
  if (state[HALT] != RUNNING) return;
  Complex alpha = scalar(state, ALPHA), beta = scalar(state, BETA);
  FOR_EACH_ROW(row) {
    Complex old = get(p, row);
    if (moves_x) put(x, row, plus_product(get(x, row), alpha, old));
    put(p, row, plus_product(get(r, row), beta, old));
  }
}

kernel void multiply(global const double *state, global double *partials, global double *product,
                     global const int *starts, global const int *columns,
                     global const double *values, global const double *p,
                     global const double *partner, int size, int depth) {
  SCRATCH;
  if (state[HALT] != RUNNING) return;
  Sums sums = no_sums();
  FOR_EACH_ROW(row) {
    Complex sum = make(0, 0);
    int stop = starts[row + 1];
    for (int entry = starts[row]; entry < stop; entry++) {
      sum = plus_product(sum, get(values, entry), get(p, columns[entry]));
    }
    put(product, row, sum);
    sums.product = plus_product(sums.product, sum, get(partner, row));
  }
  emit(sums, partials, scratch);
}

kernel void advance(global const double *state, global double *partials, global double *r,
                    global const double *product, global const double *partner, int size,
                    int depth) {
  SCRATCH;
  if (state[HALT] != RUNNING) return;
  Complex alpha = scalar(state, ALPHA);
  Sums sums = no_sums();
  FOR_EACH_ROW(row) {
    Complex residual = minus_product(get(r, row), alpha, get(product, row));
    put(r, row, residual);
    sums.product = plus_product(sums.product, residual, get(partner, row));
    sums.norm += norm(residual);
  }
  emit(sums, partials, scratch);
}
