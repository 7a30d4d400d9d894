// Where a cell's values and those of its neighbours lie. Layout.java is the host's side of this.
//
// Axis 2 is the fastest. Each row of the grid holds one line for each component, and a line holds
// `pitch` complex numbers: side by side on a GPU, and as two runs of doubles on a processor.
#include "krylov.cl"

#define VARIES(axis) ((VARYING >> (axis)) & 1)
#define LIVE(component) ((COMPONENTS >> (component)) & 1)
#define SLOT(component) (((component) > 0 && LIVE(0)) + ((component) > 1 && LIVE(1)))
#define SLOTS (LIVE(0) + LIVE(1) + LIVE(2))

typedef struct {
  global const double *tables;
  int n0, n1, n2, pitch, span;
  int i, j, k;
  int di, dj, dk;  // The way to a neighbour. These are constants wherever they are used.
} Cell;

#define GRID_PARAMETERS global const double *tables, int n0, int n1, int n2, int pitch, int span, int depth
#define GRID {tables, n0, n1, n2, pitch, span, 0, 0, 0, 0, 0, 0}

#if GROUP > 1
// An item marches along axis 0.
#define FOR_EACH_CELL(cell)                                                  \
  cell.k = get_global_id(0);                                                 \
  cell.j = get_global_id(1);                                                 \
  int first = get_global_id(2) * depth;                                      \
  int end = cell.k < n2 && cell.j < n1 ? min(first + depth, n0) : first;     \
  for (cell.i = first; cell.i < end; cell.i++)
#else
// The lanes sweep whole rows together, padding included, so that no branch parts them.
#define FOR_EACH_CELL(cell)                                                  \
  int first = get_global_id(1) * depth;                                      \
  int end = min(first + depth, n0 * n1);                                     \
  for (int row = first; row < end; row++)                                    \
    for (int run = (cell.i = row / n1, cell.j = row % n1, 0);                \
         cell.k = run * LANES + get_global_id(0), run * LANES < n2; run++)
#endif

static inline Complex load(global const double *data, long line, int pitch, int k) {
#if GROUP > 1
  double2 value = ((global const double2 *)(data + MARGIN))[line * pitch + k];
  return make(value.x, value.y);
#else
  global const double *run = data + MARGIN + 2 * line * pitch;
  return make(run[k], (run + pitch)[k]);
#endif
}

static inline void store(global double *data, long line, int pitch, int k, Complex value) {
#if GROUP > 1
  ((global double2 *)(data + MARGIN))[line * pitch + k] = (double2)(value.re, value.im);
#else
  global double *run = data + MARGIN + 2 * line * pitch;
  run[k] = value.re;
  (run + pitch)[k] = value.im;
#endif
}

static inline Cell moved(Cell cell, int axis, int by) {
  cell.di += axis == 0 ? by : 0;
  cell.dj += axis == 1 ? by : 0;
  cell.dk += axis == 2 ? by : 0;
  return cell;
}

static inline int wrapped(int at, int by, int cells) {
  if (by > 0) return at == cells - 1 ? 0 : at + 1;
  if (by < 0) return at == 0 ? cells - 1 : at - 1;
  return at;
}

static inline long line_of(Cell cell, int slot, int slots) {
  int row = wrapped(cell.i, cell.di, cell.n0) * cell.n1 + wrapped(cell.j, cell.dj, cell.n1);
  return (long)row * slots + slot;
}

static inline Complex fetch(global const double *data, Cell cell, int slot, int slots) {
  long line = line_of(cell, slot, slots);
#if GROUP > 1
  return load(data, line, cell.pitch, wrapped(cell.k, cell.dk, cell.n2));
#else
  // All lanes read in a row, and the one at its end takes the value from the other end instead.
  Complex value = load(data + cell.dk, line, cell.pitch, cell.k);
  if (cell.dk == 0) return value;
  int last = cell.n2 - 1;
  Complex around = load(data, line, cell.pitch, cell.dk > 0 ? 0 : last);
  return choose(cell.k == (cell.dk > 0 ? last : 0), around, value);
#endif
}

static inline Complex get(global const double *vector, Cell cell, int component) {
  return fetch(vector, cell, SLOT(component), SLOTS);
}

static inline void put(global double *vector, Cell cell, int component, Complex value) {
  store(vector, line_of(cell, SLOT(component), SLOTS), cell.pitch, cell.k, value);
}

// A table has an entry for each cell of an axis, and before them one for the last cell again.
static inline Complex table(Cell cell, int axis, int kind) {
  int at = axis == 0 ? cell.i : axis == 1 ? cell.j : cell.k;
  int by = axis == 0 ? cell.di : axis == 1 ? cell.dj : cell.dk;
  global const double *shifted = cell.tables + (GROUP > 1 ? 2 : 1) * (1 + by);
  return load(shifted, axis * TABLES + kind, cell.span, at);
}
