// Counts the points of the unit square in each cell of a grid, with global atomics.
kernel void binning(global int *counts, global int *cells, global const float2 *points, int side, int n) {
  int i = get_global_id(0);
  if (i >= n) return;
  float2 point = points[i];
  int x = min((int)(point.x * side), side - 1);
  int y = min((int)(point.y * side), side - 1);
  cells[i] = y * side + x;
  atomic_inc(&counts[y * side + x]);
}
