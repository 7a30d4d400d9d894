// The common math functions, one call each.
kernel void functions(global float *out, global const float *in) {
  size_t i = get_global_id(0);
  float x = in[i] * 8;
  out[i] = exp(-x) + sin(x) + log(x + 1) + sqrt(x);
}
