kernel void number(global uint *out) {
  out[get_global_id(0)] = get_global_id(0) + 1;
}

kernel void count_wrong(global uint *count, global const uint *in) {
  if (in[get_global_id(0)] != (uint)get_global_id(0) + 1) atomic_inc(count);
}

kernel void copy1(global uint *out, global const uint *in) {
  out[get_global_id(0)] = in[get_global_id(0)];
}

// A GPU needs wide loads to fill its memory bus.
kernel void copy4(global uint *out, global const uint *in) {
  ((global uint4 *)out)[get_global_id(0)] = ((global const uint4 *)in)[get_global_id(0)];
}
