// The cell of a position, rounding down. Before the start, ~ mirrors it without overflow.
int checkerboard_cell(int position, int start, int size) {
  uint distance = position < start ? ~((uint)position - (uint)start) : position - start;
  int cell = distance / (uint)size;
  return position < start ? ~cell : cell;
}

float4 checkerboard(int x, int y, int width, int height, int left, int top, float4 even, float4 odd) {
  return (checkerboard_cell(x, left, width) ^ checkerboard_cell(y, top, height)) & 1 ? odd : even;
}
