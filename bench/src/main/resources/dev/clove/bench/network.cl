// A straight line of 500 statements, which is more than one compiled method can hold.
#define STIR(a, b, c, d, n) \
  a = a * 0.5f + b * (0.25f + n * 1e-4f); \
  b = b - c * 0.125f; \
  c = c > d ? c * 0.75f : d - a * 0.25f; \
  d = fabs(d * 0.5f - b * 0.25f); \
  b = b * 0.5f + in[i + n % 16] * 0.25f;
#define FOUR(n) STIR(w, x, y, z, (n)) STIR(x, y, z, w, (n + 1)) STIR(y, z, w, x, (n + 2)) STIR(z, w, x, y, (n + 3))
#define TWENTY(n) FOUR(n) FOUR(n + 4) FOUR(n + 8) FOUR(n + 12) FOUR(n + 16)

#pragma OPENCL FP_CONTRACT OFF
kernel void network(global float *out, global const float *in) {
  int i = get_global_id(0);
  float w = in[i], x = in[i + 1], y = in[i + 2], z = in[i + 3];
  TWENTY(0) TWENTY(20) TWENTY(40) TWENTY(60) TWENTY(80)
  out[i] = w + x + y + z;
}
