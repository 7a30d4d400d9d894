// An iteration in five short loops, for a processor, where instructions cost more than memory. The
// host runs the first four slab by slab, so that p and H pass between them through the cache.
//
// One loop serves every component. A plan, from Staged.java, says what its curl is made of: a
// derivative along axis 0 or 1, across the lines, and one along axis 1 or 2.

typedef struct {
  int slot, axis;
  int table;  // The inverse widths, with the term's sign.
} Term;

typedef struct {
  int component;
  Term outer, inner;
} Plan;

#define GRID tables, n0, n1, n2, pitch, span, depth

// A block of rows belongs to LANES items. They sweep each line together, padding included.
#define FOR_EACH_ROW(row, rows)             \
  int first_row = get_global_id(1) * depth; \
  for (int row = first_row; row < min(first_row + depth, rows); row++)
#define FOR_EACH_RUN for (int start = 0; start < n2; start += LANES)
#define CELL (start + (long)get_global_id(0))

// An array has all its real parts first, so that each half is one stream for the prefetcher.
typedef struct {
  global const double *re, *im;
} Line;

INLINE Line line_of(global const double *data, long lines, long line, int pitch) {
  Line result = {data + MARGIN + line * pitch, data + MARGIN + (lines + line) * pitch};
  return result;
}

INLINE Line shifted(Line line, int by) {
  Line result = {line.re + by, line.im + by};
  return result;
}

INLINE Complex load(Line line, long k) { return make(line.re[k], line.im[k]); }

INLINE void store(Line line, long k, Complex value) {
  ((global double *)line.re)[k] = value.re;
  ((global double *)line.im)[k] = value.im;
}

#define VECTOR(data, line) line_of(data, E_SLOTS * n0 * n1, line, pitch)
#define TABLE(axis, kind) shifted(line_of(tables, 3 * TABLES, (axis) * TABLES + (kind), span), 1)

// A difference between a line and its neighbour, with all that is the same along the line.
typedef struct {
  Line here, there;
  Line factors;    // Where they change along the line.
  Complex factor;  // Where they do not.
  Complex phase;
  long seam;  // The cell whose neighbour is at the other end of the line, if any.
  Complex around;
  bool lengthwise;
} Derivative;

// `data` has `planes` planes for each slot. The row is (i, j) of the grid, and lies in `plane`.
INLINE Derivative derivative(Term term, int by, double sense, global const double *data, int slots,
                             int planes, int plane, int i, int j, GRID_PARAMETERS) {
  int axis = term.axis, kind = term.table;
  bool lengthwise = axis == 2;
  long line = (term.slot * planes + plane) * n1 + j;
  long next = (term.slot * planes + (axis == 0 ? wrapped(plane, by, planes) : plane)) * n1 +
              (axis == 1 ? wrapped(j, by, n1) : j);
  int at = axis == 0 ? i : axis == 1 ? j : by > 0 ? n2 - 1 : 0;
  Derivative d;
  d.here = line_of(data, slots * planes * n1, line, pitch);
  d.there = shifted(line_of(data, slots * planes * n1, next, pitch), lengthwise ? by : 0);
  d.factors = TABLE(2, kind);
  d.factor = load(TABLE(axis, kind), at);
  d.seam = lengthwise ? at : -1;
  d.around = load(d.here, by > 0 ? 0 : n2 - 1);
  d.phase = make(1, 0);
  if (BLOCH) {
    Complex phase = load(TABLE(axis, PHASE), by > 0 ? at : at - 1);
    phase.im *= by * sense;
    d.around = times(d.around, phase);
    d.phase = choose(lengthwise, d.phase, phase);
  }
  d.lengthwise = lengthwise;
  return d;
}

INLINE Complex neighbour(Derivative d, long k) {
  Complex value = load(d.there, k);
  return BLOCH ? times(value, d.phase) : value;
}

INLINE Complex curl(int terms, Derivative outer, Derivative inner, long k) {
  Complex beside = choose(k == inner.seam, inner.around, neighbour(inner, k));
  Complex factor = choose(inner.lengthwise, load(inner.factors, k), inner.factor);
  Complex sum = times(minus(beside, load(inner.here, k)), factor);
  if (terms == 1) return sum;
  Complex rise = minus(neighbour(outer, k), load(outer.here, k));
  return plus_product(sum, rise, outer.factor);
}

// The volume of a component of E is the area of its row times a width along the line.
INLINE int width_kind(int component, int axis) { return component == axis ? WIDTH_E : WIDTH_H; }

INLINE Complex area(global const double *tables, int span, int component, int i, int j) {
  return times(load(TABLE(0, width_kind(component, 0)), i),
               load(TABLE(1, width_kind(component, 1)), j));
}

// x += alpha p and p = r + beta p, in some rows. The shadow side has no x.
kernel void turn(global const double *restrict state, global double *restrict x, int moves_x,
                 global const double *restrict r, global double *restrict p, int from, int rows,
                 GRID_PARAMETERS) {
  if (state[HALT] != RUNNING) return;
  Complex alpha = scalar(state, ALPHA), beta = scalar(state, BETA);
  for (int slot = 0; slot < E_SLOTS; slot++) {
    FOR_EACH_ROW(row, rows) {
      long line = slot * n0 * n1 + from + row;
      FOR_EACH_RUN {
        long k = CELL;
        Complex old = load(VECTOR(p, line), k);
        if (!BLOCH || moves_x) {
          store(VECTOR(x, line), k, plus_product(load(VECTOR(x, line), k), alpha, old));
        }
        store(VECTOR(p, line), k, plus_product(load(VECTOR(r, line), k), beta, old));
      }
    }
  }
}

// h = curl p / mu in a slab. A plane beyond the slab's own is the one before it.
kernel void curl_e(global const double *restrict state, global const Plan *restrict plans,
                   global double *restrict h, global const double *restrict p, double sense,
                   global const double *restrict inverse_mu, int from, int own, int planes,
                   GRID_PARAMETERS) {
  if (state[HALT] != RUNNING) return;
  for (int slot = 0; slot < H_SLOTS; slot++) {
    Plan plan = plans[E_SLOTS + slot];
    FOR_EACH_ROW(row, planes * n1) {
      int plane = row / n1, j = row % n1;
      int i = plane < own ? from + plane : wrapped(from, -1, n0);
      Derivative outer = derivative(plan.outer, 1, sense, p, E_SLOTS, n0, i, i, j, GRID);
      Derivative inner = derivative(plan.inner, 1, sense, p, E_SLOTS, n0, i, i, j, GRID);
      FOR_EACH_RUN {
        long k = CELL;
        Complex value = curl(H_TERMS, outer, inner, k);
        if (MAGNETIC) {
          long line = (plan.component * n0 + i) * n1 + j;
          value = times(value, load(line_of(inverse_mu, 3 * n0 * n1, line, pitch), k));
        }
        store(line_of(h, H_SLOTS * planes * n1, slot * planes * n1 + row, pitch), k, value);
      }
    }
  }
}

// q = curl h in a slab.
kernel void curl_h(global const double *restrict state, global const Plan *restrict plans,
                   global double *restrict q, global const double *restrict h, double sense,
                   int from, int own, int planes, GRID_PARAMETERS) {
  if (state[HALT] != RUNNING) return;
  for (int slot = 0; slot < E_SLOTS; slot++) {
    Plan plan = plans[slot];
    FOR_EACH_ROW(row, own * n1) {
      int plane = row / n1, i = from + plane, j = row % n1;
      Derivative outer = derivative(plan.outer, -1, sense, h, H_SLOTS, planes, plane, i, j, GRID);
      Derivative inner = derivative(plan.inner, -1, sense, h, H_SLOTS, planes, plane, i, j, GRID);
      FOR_EACH_RUN {
        store(VECTOR(q, (slot * n0 + from) * n1 + row), CELL, curl(E_TERMS, outer, inner, CELL));
      }
    }
  }
}

// q += d p in a slab, and its product with the partner's p.
kernel void complete(global const double *restrict state, global double *restrict partials,
                     int first_partial, global const Plan *restrict plans,
                     global double *restrict q, global const double *restrict p,
                     global const double *restrict partner, global const double *restrict diagonal,
                     int from, int own, GRID_PARAMETERS) {
  if (state[HALT] != RUNNING) return;
  Sums sums = no_sums();
  for (int slot = 0; slot < E_SLOTS; slot++) {
    int component = plans[slot].component;
    FOR_EACH_ROW(row, own * n1) {
      long line = (slot * n0 + from) * n1 + row;
      Complex sum = make(0, 0);
      FOR_EACH_RUN {
        long k = CELL;
        Complex d = load(VECTOR(diagonal, line), k), here = load(VECTOR(p, line), k);
        Complex value = plus_product(load(VECTOR(q, line), k), d, here);
        value = choose(d.re == CONDUCTOR, make(0, 0), value);
        store(VECTOR(q, line), k, value);
        value = times(value, BLOCH ? load(VECTOR(partner, line), k) : here);
        sum = plus_product(sum, value, load(TABLE(2, width_kind(component, 2)), k));
      }
      Complex weight = area(tables, span, component, from + row / n1, row % n1);
      sums.product = plus_product(sums.product, sum, weight);
    }
  }
  emit(sums, partials + 3 * first_partial, 0);
}

// r -= alpha q, its product with the partner's r, and its norm.
kernel void advance(global const double *restrict state, global double *restrict partials,
                    global const Plan *restrict plans, global double *restrict r,
                    global const double *restrict q, global const double *restrict partner,
                    int weighted_norm, GRID_PARAMETERS) {
  if (state[HALT] != RUNNING) return;
  Complex alpha = scalar(state, ALPHA);
  Sums sums = no_sums();
  for (int slot = 0; slot < E_SLOTS; slot++) {
    int component = plans[slot].component;
    FOR_EACH_ROW(row, n0 * n1) {
      long line = slot * n0 * n1 + row;
      Sums sum = no_sums();
      FOR_EACH_RUN {
        long k = CELL;
        Complex value = minus_product(load(VECTOR(r, line), k), alpha, load(VECTOR(q, line), k));
        store(VECTOR(r, line), k, value);
        Complex weighted = times(value, load(TABLE(2, width_kind(component, 2)), k));
        sum.product =
            plus_product(sum.product, weighted, BLOCH ? load(VECTOR(partner, line), k) : value);
        sum.norm += norm(choose(weighted_norm, weighted, value));
      }
      Complex weight = area(tables, span, component, row / n1, row % n1);
      sums.product = plus_product(sums.product, sum.product, weight);
      sums.norm += sum.norm * (weighted_norm ? norm(weight) : 1);
    }
  }
  emit(sums, partials, 0);
}
