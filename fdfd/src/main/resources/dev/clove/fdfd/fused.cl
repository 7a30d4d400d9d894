// An iteration in two kernels, for a GPU, where arithmetic is cheap and memory is not. Summing by
// parts turns <p~, A p> into an energy, which needs only the first curl, so A p is never stored.

#define VARIES(axis) ((VARYING >> (axis)) & 1)
#define LIVE(component) ((COMPONENTS >> (component)) & 1)
#define SLOT(component) (((component) > 0 && LIVE(0)) + ((component) > 1 && LIVE(1)))
#define NEXT(axis) (((axis) + 1) % 3)
#define PREVIOUS(axis) (((axis) + 2) % 3)
#define DERIVES(component, axis) (LIVE(component) && VARIES(axis))
#define H_LIVE(c) (DERIVES(PREVIOUS(c), NEXT(c)) || DERIVES(NEXT(c), PREVIOUS(c)))

INLINE Complex load(global const double *data, long line, int pitch, long k) {
  double2 value = ((global const double2 *)(data + MARGIN))[line * pitch + k];
  return make(value.x, value.y);
}

INLINE void store(global double *data, long line, int pitch, long k, Complex value) {
  ((global double2 *)(data + MARGIN))[line * pitch + k] = (double2)(value.re, value.im);
}

typedef struct {
  global const double *tables;
  int n0, n1, n2, pitch, span;
  int i, j, k;
  int di, dj, dk;  // The way to a neighbour. These are constants wherever they are used.
} Cell;

// An item marches along axis 0.
#define FOR_EACH_CELL(cell)                                                               \
  Cell cell = {tables, n0, n1, n2, pitch, span, 0, get_global_id(1), get_global_id(0), 0, 0, 0}; \
  int first = get_global_id(2) * depth;                                                   \
  int end = cell.k < n2 && cell.j < n1 ? min(first + depth, n0) : first;                  \
  for (cell.i = first; cell.i < end; cell.i++)

INLINE Cell moved(Cell cell, int axis, int by) {
  cell.di += axis == 0 ? by : 0;
  cell.dj += axis == 1 ? by : 0;
  cell.dk += axis == 2 ? by : 0;
  return cell;
}

INLINE int line_of(Cell cell, int slot) {
  int plane = slot * cell.n0 + wrapped(cell.i, cell.di, cell.n0);
  return plane * cell.n1 + wrapped(cell.j, cell.dj, cell.n1);
}

INLINE Complex fetch(global const double *data, Cell cell, int slot) {
  return load(data, line_of(cell, slot), cell.pitch, wrapped(cell.k, cell.dk, cell.n2));
}

INLINE Complex get(global const double *vector, Cell cell, int component) {
  return fetch(vector, cell, SLOT(component));
}

INLINE void put(global double *vector, Cell cell, int component, Complex value) {
  store(vector, line_of(cell, SLOT(component)), cell.pitch, cell.k, value);
}

INLINE Complex table(Cell cell, int axis, int kind) {
  int at = axis == 0 ? cell.i + cell.di : axis == 1 ? cell.j + cell.dj : cell.k + cell.dk;
  return load(cell.tables, axis * TABLES + kind, cell.span, at + 1L);
}

// The vector `base`, or base + beta * previous.
typedef struct {
  global const double *base, *previous;
  bool combined;
  Complex beta;
  double sense;
} Field;

INLINE Field stored(global const double *vector, double sense) {
  Field field = {vector, vector, false, {0, 0}, sense};
  return field;
}

INLINE Complex value(Field field, Cell cell, int component) {
  Complex base = get(field.base, cell, component);
  if (!field.combined) return base;
  return plus_product(base, field.beta, get(field.previous, cell, component));
}

// Carries a value over the far face of a cell, where the axis may wrap around.
INLINE Complex across(Complex value, Cell cell, int axis, double sense) {
  if (!BLOCH) return value;
  Complex phase = table(cell, axis, PHASE);
  return times(value, make(phase.re, sense * phase.im));
}

INLINE Complex rise(Field field, Cell cell, int component, int axis) {
  Complex ahead = across(value(field, moved(cell, axis, 1), component), cell, axis, field.sense);
  return minus(ahead, value(field, cell, component));
}

INLINE Complex curl(Field field, Cell cell, int c) {
  int a = NEXT(c), b = PREVIOUS(c);
  Complex sum = NOTHING;
  if (DERIVES(b, a)) sum = times(rise(field, cell, b, a), table(cell, a, INVERSE_E));
  if (DERIVES(a, b)) sum = minus_product(sum, rise(field, cell, a, b), table(cell, b, INVERSE_E));
  return sum;
}

INLINE Complex over_mu(Complex value, global const double *inverse_mu, Cell cell, int c) {
  return MAGNETIC ? times(value, fetch(inverse_mu, cell, c)) : value;
}

// -i omega H.
INLINE Complex magnetic(Field field, global const double *inverse_mu, Cell cell, int c) {
  return H_LIVE(c) ? over_mu(curl(field, cell, c), inverse_mu, cell, c) : NOTHING;
}

INLINE Complex volume(Cell cell, int c, int along, int beside) {
  Complex area =
      times(table(cell, 0, c == 0 ? along : beside), table(cell, 1, c == 1 ? along : beside));
  return times(area, table(cell, 2, c == 2 ? along : beside));
}

INLINE Complex energy(Complex sum, Field p, Field shadow, global const double *diagonal,
                             global const double *inverse_mu, Cell cell, int c) {
  if (LIVE(c)) {
    Complex e = value(p, cell, c);
    Complex square = times(e, BLOCH ? value(shadow, cell, c) : e);
    sum = plus_product(sum, times(square, get(diagonal, cell, c)), volume(cell, c, WIDTH_E, WIDTH_H));
  }
  if (H_LIVE(c)) {
    Complex h = curl(p, cell, c);
    Complex square = times(h, BLOCH ? curl(shadow, cell, c) : h);
    sum = plus_product(sum, over_mu(square, inverse_mu, cell, c), volume(cell, c, WIDTH_H, WIDTH_E));
  }
  return sum;
}

typedef struct {
  Complex x, p, shadow;
} Turned;

INLINE Turned turned(Field p, Field shadow, global const double *x, Complex alpha, Cell cell,
                            int c) {
  Turned result = {{0, 0}, {0, 0}, {0, 0}};
  if (!LIVE(c)) return result;
  result.x = plus_product(get(x, cell, c), alpha, get(p.previous, cell, c));
  result.p = value(p, cell, c);
  if (BLOCH) result.shadow = value(shadow, cell, c);
  return result;
}

INLINE void put_turned(Turned values, global double *x, global double *p,
                              global double *shadow, Cell cell, int c) {
  if (!LIVE(c)) return;
  put(x, cell, c, values.x);
  put(p, cell, c, values.p);
  if (BLOCH) put(shadow, cell, c, values.shadow);
}

kernel void direct(global const double *restrict state, global double *restrict partials,
                   global double *restrict x, global const double *restrict r,
                   global const double *restrict old_p, global double *restrict new_p,
                   global const double *restrict shadow_r,
                   global const double *restrict old_shadow_p,
                   global double *restrict new_shadow_p, double sense,
                   global const double *restrict diagonal, global const double *restrict inverse_mu,
                   GRID_PARAMETERS) {
  SCRATCH;
  if (state[HALT] != RUNNING) return;
  Complex alpha = scalar(state, ALPHA), beta = scalar(state, BETA);
  Field p = {r, old_p, true, beta, sense};
  Field shadow = {shadow_r, old_shadow_p, true, beta, -sense};
  Sums sums = no_sums();
  FOR_EACH_CELL(cell) {
    // All loads come before all stores, so that no value is loaded twice.
    sums.product = energy(sums.product, p, shadow, diagonal, inverse_mu, cell, 0);
    sums.product = energy(sums.product, p, shadow, diagonal, inverse_mu, cell, 1);
    sums.product = energy(sums.product, p, shadow, diagonal, inverse_mu, cell, 2);
    Turned t0 = turned(p, shadow, x, alpha, cell, 0);
    Turned t1 = turned(p, shadow, x, alpha, cell, 1);
    Turned t2 = turned(p, shadow, x, alpha, cell, 2);
    put_turned(t0, x, new_p, new_shadow_p, cell, 0);
    put_turned(t1, x, new_p, new_shadow_p, cell, 1);
    put_turned(t2, x, new_p, new_shadow_p, cell, 2);
  }
  emit(sums, partials, scratch);
}

// Along axis 0 the H behind the cell is the `last` that the item has seen.
INLINE Complex fall(Complex here, Complex last, Field p, global const double *inverse_mu, Cell cell,
                    int component, int axis) {
  Cell behind = moved(cell, axis, -1);
  Complex there = axis == 0 ? last : magnetic(p, inverse_mu, behind, component);
  return minus(here, across(there, behind, axis, -p.sense));
}

// Component c of r - alpha A p, given the next and the previous component of H in this cell.
INLINE Complex advanced(global const double *r, Complex alpha, Field p, Complex h_a,
                               Complex h_b, Complex last, global const double *diagonal,
                               global const double *inverse_mu, Cell cell, int c) {
  if (!LIVE(c)) return NOTHING;
  int a = NEXT(c), b = PREVIOUS(c);
  Complex d = get(diagonal, cell, c);
  Complex sum = times(d, value(p, cell, c));
  if (VARIES(a)) {
    sum = plus_product(sum, fall(h_b, last, p, inverse_mu, cell, b, a), table(cell, a, INVERSE_H));
  }
  if (VARIES(b)) {
    sum = minus_product(sum, fall(h_a, last, p, inverse_mu, cell, a, b), table(cell, b, INVERSE_H));
  }
  return choose(d.re == CONDUCTOR, make(0, 0), minus_product(get(r, cell, c), alpha, sum));
}

INLINE Sums keep(Sums sums, Complex residual, global double *r, global const double *partner,
                        int weighted_norm, Cell cell, int c) {
  if (!LIVE(c)) return sums;
  put(r, cell, c, residual);
  Complex weighted = times(residual, volume(cell, c, WIDTH_E, WIDTH_H));
  sums.product = plus_product(sums.product, weighted, BLOCH ? get(partner, cell, c) : residual);
  sums.norm += norm(choose(weighted_norm, weighted, residual));
  return sums;
}

kernel void advance(global const double *restrict state, global double *restrict partials,
                    global double *restrict r, global const double *restrict direction,
                    global const double *restrict partner, double sense, int weighted_norm,
                    global const double *restrict diagonal,
                    global const double *restrict inverse_mu, GRID_PARAMETERS) {
  SCRATCH;
  if (state[HALT] != RUNNING) return;
  Complex alpha = scalar(state, ALPHA);
  Field p = stored(direction, sense);
  Sums sums = no_sums();
  Complex last_h1 = NOTHING, last_h2 = NOTHING;
  FOR_EACH_CELL(cell) {
    if (VARIES(0) && cell.i == first) {
      last_h1 = magnetic(p, inverse_mu, moved(cell, 0, -1), 1);
      last_h2 = magnetic(p, inverse_mu, moved(cell, 0, -1), 2);
    }
    Complex h0 = magnetic(p, inverse_mu, cell, 0);
    Complex h1 = magnetic(p, inverse_mu, cell, 1);
    Complex h2 = magnetic(p, inverse_mu, cell, 2);
    Complex r0 = advanced(r, alpha, p, h1, h2, NOTHING, diagonal, inverse_mu, cell, 0);
    Complex r1 = advanced(r, alpha, p, h2, h0, last_h2, diagonal, inverse_mu, cell, 1);
    Complex r2 = advanced(r, alpha, p, h0, h1, last_h1, diagonal, inverse_mu, cell, 2);
    last_h1 = h1;
    last_h2 = h2;
    sums = keep(sums, r0, r, partner, weighted_norm, cell, 0);
    sums = keep(sums, r1, r, partner, weighted_norm, cell, 1);
    sums = keep(sums, r2, r, partner, weighted_norm, cell, 2);
  }
  emit(sums, partials, scratch);
}

// curl E / mu, each component into an array of its own.
kernel void magnetic_field(global double *h0, global double *h1, global double *h2,
                           global const double *electric, global const double *inverse_mu,
                           GRID_PARAMETERS) {
  Field e = stored(electric, 1);
  FOR_EACH_CELL(cell) {
    store(h0, line_of(cell, 0), pitch, cell.k, magnetic(e, inverse_mu, cell, 0));
    store(h1, line_of(cell, 0), pitch, cell.k, magnetic(e, inverse_mu, cell, 1));
    store(h2, line_of(cell, 0), pitch, cell.k, magnetic(e, inverse_mu, cell, 2));
  }
}
