// The 7-point Laplacian on the inside of a cube of N + 2 floats a side.
#define SIDE (N + 2)

void laplace(global float *out, global const float *in, size_t x, size_t y, size_t z) {
  size_t at = ((z + 1) * SIDE + y + 1) * SIDE + x + 1;
  out[at] = in[at - 1] + in[at + 1] + in[at - SIDE] + in[at + SIDE]
          + in[at - SIDE * SIDE] + in[at + SIDE * SIDE] - 6 * in[at];
}

kernel void on_a_grid(global float *out, global const float *in) {
  laplace(out, in, get_global_id(0), get_global_id(1), get_global_id(2));
}

// A flat id counts through tiles of 8 x 8 x 8.
kernel void in_tiles(global float *out, global const float *in) {
  size_t tile = get_global_id(0) / 512, cell = get_global_id(0) % 512, across = N / 8;
  laplace(out, in,
          tile % across * 8 + cell % 8,
          tile / across % across * 8 + cell / 8 % 8,
          tile / across / across * 8 + cell / 64);
}
