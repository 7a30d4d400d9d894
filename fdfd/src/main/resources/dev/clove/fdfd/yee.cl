// A = curl (1/mu) curl + d on the Yee grid, where d = -omega^2 epsilon.
//
// With W the volume that belongs to each component of E, W A is symmetric, or becomes its own
// transpose when the Bloch phases change sign. So the iteration weights its products by W.
//
// An array holds one line for each component and row, with axis 2 along it; see DeviceLayout. It
// has a slot for each component that can differ from zero. `sense` is the sign of the Bloch phases.
// A table has an entry for each cell of an axis, and at -1 that of the last cell again.
#include "krylov.cl"

#define GRID_PARAMETERS \
  global const double *restrict tables, int n0, int n1, int n2, int pitch, int span, int depth

INLINE int wrapped(int at, int by, int cells) {
  if (by > 0) return at == cells - 1 ? 0 : at + 1;
  if (by < 0) return at == 0 ? cells - 1 : at - 1;
  return at;
}

#if GROUP > 1
#include "fused.cl"
#else
#include "staged.cl"
#endif
