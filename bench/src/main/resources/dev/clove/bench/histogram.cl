// Each group counts bytes in local memory, and adds its counts to the global ones.
#define BINS 256
kernel void histogram(global uint *counts, global const uchar *in, int n) {
  local uint bins[BINS];
  int id = get_local_id(0);
  for (int bin = id; bin < BINS; bin += get_local_size(0)) bins[bin] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int i = get_global_id(0); i < n; i += get_global_size(0)) atomic_inc(&bins[in[i]]);
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int bin = id; bin < BINS; bin += get_local_size(0)) atomic_add(&counts[bin], bins[bin]);
}
