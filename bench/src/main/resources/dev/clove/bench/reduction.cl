// The sum of each group's share, by a tree in local memory. A work-item starts with two values.
kernel void reduction(global float *sums, global const float *in, local float *partial, int n) {
  int id = get_local_id(0), size = get_local_size(0);
  int i = get_group_id(0) * size * 2 + id;
  float sum = i < n ? in[i] : 0.0f;
  if (i + size < n) sum += in[i + size];
  partial[id] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int stride = size / 2; stride > 0; stride >>= 1) {
    if (id < stride) partial[id] += partial[id + stride];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (id == 0) sums[get_group_id(0)] = partial[0];
}
