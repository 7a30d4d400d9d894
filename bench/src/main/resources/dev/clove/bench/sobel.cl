// The strength of edges in a picture of one byte a pixel.
kernel void sobel(global uchar *out, global const uchar *in, int width, int height) {
  int x = get_global_id(0), y = get_global_id(1);
  if (x < 1 || y < 1 || x >= width - 1 || y >= height - 1) return;
  int at = y * width + x;
  int nw = in[at - width - 1], n = in[at - width], ne = in[at - width + 1];
  int w = in[at - 1], e = in[at + 1];
  int sw = in[at + width - 1], s = in[at + width], se = in[at + width + 1];
  int across = ne + 2 * e + se - nw - 2 * w - sw;
  int down = sw + 2 * s + se - nw - 2 * n - ne;
  out[at] = convert_uchar_sat((abs(across) + abs(down)) / 4);
}
