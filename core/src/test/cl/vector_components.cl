/*!
[config]
global_size: 3
local_size: 3

[test]
kernel_name: in_private
arg_out: 0 buffer int4[3] 0 10 20 30  1 11 21 31  2 12 22 32

[test]
kernel_name: in_local
arg_out: 0 buffer int4[3] 2 12 22 32  1 11 21 31  0 10 20 30

[test]
name: the other components of a global vector stay
kernel_name: in_global
arg_in:  0 buffer int4[3] repeat -1
arg_out: 0 buffer int4[3] -1 10 -1 30  -1 11 21 31  -1 12 -1 32

[test]
name: work-items store the components of one vector
kernel_name: shared
arg_in:  0 buffer int4[1] 0 0 0 9
arg_out: 0 buffer int4[1] 1 2 3 9
!*/

#define FILL(vector, i) \
  vector.w = i + 30;    \
  vector.s0 = i;        \
  vector.hi.x = i + 20; \
  vector.y = i + 10

kernel void in_private(global int4 *out) {
  int i = get_global_id(0);
  int4 vector;
  FILL(vector, i);
  out[i] = vector;
}

kernel void in_local(global int4 *out) {
  local int4 tile[3];
  int i = get_local_id(0);
  FILL(tile[i], i);
  barrier(CLK_LOCAL_MEM_FENCE);
  out[i] = tile[2 - i];
}

kernel void in_global(global int4 *out) {
  int i = get_global_id(0);
  out[i].wy = (int2)(i + 30, i + 10);
  if (i == 1) out[i].z = i + 20;
}

kernel void shared(global int4 *out) {
  int i = get_global_id(0);
  if (i == 0) out->x = 1;
  if (i == 1) out->y = 2;
  if (i == 2) out->z = 3;
}
