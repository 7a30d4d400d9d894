// One explicit step of the heat equation on a plate whose edges are insulated.
kernel void heat(global double *next, global const double *now, int width, int height, double rate) {
  int x = get_global_id(0), y = get_global_id(1);
  if (x >= width || y >= height) return;
  int at = y * width + x;
  double centre = now[at];
  double west = x > 0 ? now[at - 1] : centre;
  double east = x < width - 1 ? now[at + 1] : centre;
  double north = y > 0 ? now[at - width] : centre;
  double south = y < height - 1 ? now[at + width] : centre;
  next[at] = centre + rate * (west + east + north + south - 4.0 * centre);
}
