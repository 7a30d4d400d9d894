// The scalars of the iteration, which never leave the device. Scalars.java defines their places.
//
//   direct:    x += alpha p;  p = r + beta p;  sigma = <p~, A p>
//   conclude:  alpha = rho / sigma
//   advance:   r -= alpha A p;  rho' = <r~, r>;  |r|^2
//   conclude:  beta = rho' / rho, and whether to halt
//
// Once the state says to halt, every kernel that is still queued does nothing.
#include "complex.cl"

typedef struct {
  Complex product;
  double norm;
} Sums;

INLINE Sums no_sums(void) {
  Sums sums = {{0, 0}, 0};
  return sums;
}

INLINE Complex scalar(global const double *state, int place) {
  return make(state[place], state[place + 1]);
}

INLINE void set_scalar(global double *state, int place, Complex value) {
  state[place] = value.re;
  state[place + 1] = value.im;
}

#if GROUP > 1
#define SCRATCH local double scratch[3 * GROUP]

// Leaves the group's total in its first item. The order of the sum is fixed.
INLINE Sums total(Sums sums, local double *scratch, int item) {
  for (int step = GROUP / 2; step > 0; step /= 2) {
    if (item >= step && item < 2 * step) {
      scratch[item] = sums.product.re;
      scratch[GROUP + item] = sums.product.im;
      scratch[2 * GROUP + item] = sums.norm;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < step) {
      sums.product = plus(sums.product, make(scratch[item + step], scratch[GROUP + item + step]));
      sums.norm += scratch[2 * GROUP + item + step];
    }
  }
  return sums;
}
#else
#define SCRATCH local double *scratch = 0
#endif

// One partial sum for each group on a GPU, and for each item on a processor.
INLINE void emit(Sums sums, global double *partials, local double *scratch) {
#if GROUP > 1
  int item = get_local_id(1) * get_local_size(0) + get_local_id(0);
  sums = total(sums, scratch, item);
  if (item != 0) return;
  size_t place =
      (get_group_id(2) * get_num_groups(1) + get_group_id(1)) * get_num_groups(0) + get_group_id(0);
#else
  size_t place = LANES * get_global_id(1) + get_global_id(0);
#endif
  partials[3 * place] = sums.product.re;
  partials[3 * place + 1] = sums.product.im;
  partials[3 * place + 2] = sums.norm;
}

INLINE void halt(global double *state, int reason) { state[HALT] = reason; }

// A step that is given up leaves x as it was, because x takes each step one iteration late.
INLINE void give_up_step(global double *state) {
  set_scalar(state, ALPHA, make(0, 0));
  halt(state, BREAKDOWN);
}

INLINE void take_pivot(global double *state, Sums sums) {
  Complex alpha = quotient(scalar(state, RHO), sums.product);
  set_scalar(state, ALPHA, alpha);
  if (!isfinite(norm(alpha))) give_up_step(state);
}

INLINE void take_residual(global double *state, Sums sums) {
  double iteration = state[ITERATION] + 1;
  bool exploded = !(sums.norm < 1e20 * state[BEST_NORM]);
  if (!exploded) state[NORM] = sums.norm;
  state[ITERATION] = iteration;
  state[HISTORY + (int)iteration % HISTORY_LENGTH] = state[NORM];
  if (exploded) {
    give_up_step(state);
    return;
  }
  set_scalar(state, BETA, quotient(sums.product, scalar(state, RHO)));
  set_scalar(state, RHO, sums.product);
  if (sums.norm < state[BEST_NORM]) {
    state[BEST_NORM] = sums.norm;
    state[BEST_ITERATION] = iteration;
  }
  if (sums.norm <= state[TARGET_NORM]) {
    halt(state, TARGET);
  } else if (!(fabs(sums.product.re) + fabs(sums.product.im) > 1e-17 * sums.norm)) {
    halt(state, BREAKDOWN);
  } else if (iteration - state[BEST_ITERATION] > state[PATIENCE]) {
    halt(state, STALL);
  }
}

// Runs as one group.
kernel void conclude(global double *state, global const double *partials, int count, int stage) {
  SCRATCH;
  Sums sums = no_sums();
#if GROUP > 1
  int item = get_local_id(0);
#else
  int item = 0;
#endif
#if GROUP > 1
#pragma unroll 16  // So that many loads are under way at once.
#endif
  for (int place = item; place < count; place += GROUP) {
    sums.product = plus(sums.product, make(partials[3 * place], partials[3 * place + 1]));
    sums.norm += partials[3 * place + 2];
  }
#if GROUP > 1
  sums = total(sums, scratch, item);
#endif
  if (item != 0 || state[HALT] != RUNNING) return;
  if (stage == PIVOT) {
    take_pivot(state, sums);
  } else if (stage == RESIDUAL) {
    take_residual(state, sums);
  } else {
    set_scalar(state, RHO, sums.product);
    state[NORM] = sums.norm;
  }
}
