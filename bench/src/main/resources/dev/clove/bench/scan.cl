// Exclusive prefix sums within each group: a sweep up a tree, and one down. Two values a work-item.
kernel void scan(global int *out, global int *totals, global const int *in, local int *tree) {
  int id = get_local_id(0), i = get_global_id(0);
  int n = 2 * get_local_size(0);
  tree[2 * id] = in[2 * i];
  tree[2 * id + 1] = in[2 * i + 1];
  int stride = 1;
  for (int active = n >> 1; active > 0; active >>= 1) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id < active) tree[stride * (2 * id + 2) - 1] += tree[stride * (2 * id + 1) - 1];
    stride <<= 1;
  }
  if (id == 0) {
    totals[get_group_id(0)] = tree[n - 1];
    tree[n - 1] = 0;
  }
  for (int active = 1; active < n; active <<= 1) {
    stride >>= 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id < active) {
      int left = stride * (2 * id + 1) - 1, right = left + stride;
      int carried = tree[left];
      tree[left] = tree[right];
      tree[right] += carried;
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  out[2 * i] = tree[2 * id];
  out[2 * i + 1] = tree[2 * id + 1];
}
