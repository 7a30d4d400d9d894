/*!
# What looks like a fault to a careless checker.
[config]
platform_regex: Clove
global_size: 4
local_size: 4

[test]
kernel_name: padding
arg_out: 0 buffer int[4] 7 0 9 0

[test]
kernel_name: unused_lanes
arg_out: 0 buffer float[4] 1 1 1 1

[test]
kernel_name: some_bits
arg_out: 0 buffer int[4] 13 13 13 13

[test]
kernel_name: same_value
global_size: 1024
arg_out: 0 buffer int[1] 1

[test]
kernel_name: neighbouring_bytes
arg_out: 0 buffer uchar[4] 3 2 1 0

[test]
kernel_name: copies
arg_in: 0 buffer int[8] 1 2 3 4 5 6 7 8
arg_out: 1 buffer int3[4] 1 2 0  3 4 1  5 6 2  7 8 3

[test]
kernel_name: other_colour
arg_in: 0 buffer int[10] 1 0 2 0 3 0 4 0 5 0
arg_out: 0 buffer int[10] 1 3 2 5 3 7 4 9 5 0

[test]
kernel_name: ends
arg_out: 0 buffer int[4] 6 6 6 6

[test]
kernel_name: uneven_between_barriers
arg_out: 0 buffer int[4] 0 4 8 12
!*/

typedef struct {
  char tag;
  int value;
} Tagged;

typedef union {
  char small;
  long large;
} Either;

kernel void padding(global int *out) {
  Tagged tagged;
  tagged.tag = 7;
  tagged.value = 0;
  Either either;
  either.small = 9;
  if (get_global_id(0) == 0) {
    *(global Tagged *)out = tagged;
    *(global Either *)(out + 2) = either;
    out[2] &= 0xff;
    out[3] = 0;
  }
}

kernel void unused_lanes(global float *out) {
  float4 v, other;
  v.x = 0;
  v.y = 0;
  float4 chosen = select(other, cos(v), (int4)(-1, -1, 0, 0));
  out[get_global_id(0)] = fmax(chosen, v).x * normalize((float2)(chosen.y, 0)).x;
}

kernel void some_bits(global int *out) {
  uint flags, rest;
  uchar4 bytes;
  flags |= 1;
  bytes.y = 4;
  out[get_global_id(0)] = (flags & 1) + (as_uint(bytes) >> 8 & 0xff) + bitselect(rest, 8u, ~0u);
}

kernel void same_value(global int *any_found) {
  *any_found = 1;
}

kernel void neighbouring_bytes(global uchar *out) {
  local uchar4 bytes;
  int i = get_local_id(0);
  ((local uchar *)&bytes)[i] = i;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[i] = ((local uchar *)&bytes)[3 - i];
}

kernel void copies(global const int *in, global int3 *out) {
  local int even[4], odd[4];
  local int3 points[4];
  int i = get_local_id(0);
  event_t both = async_work_group_strided_copy(even, in, 4, 2, 0);
  both = async_work_group_strided_copy(odd, in + 1, 4, 2, both);
  barrier(CLK_LOCAL_MEM_FENCE);
  wait_group_events(1, &both);
  points[i] = (int3)(even[i], odd[i], i);
  barrier(CLK_LOCAL_MEM_FENCE);
  event_t done = async_work_group_copy(out, points, 4, 0);
  wait_group_events(1, &done);
}

typedef int4 __attribute__((aligned(4))) Row;

kernel void other_colour(global int *cells) {
  int at = 2 * get_global_id(0);
  int4 around = *(global Row *)&cells[at];
  cells[at + 1] = around.x + around.z;
}

kernel void ends(global int *out) {
  int rows[2][3] = {{1, 2, 3}, {4, 5, 6}};
  int length = 3, sum = 0;
  for (int *p = &rows[0][0]; p != &rows[0][length]; p++) sum += *p;
  out[get_global_id(0)] = sum;
}

kernel void uneven_between_barriers(global int *out) {
  int i = get_local_id(0), sum = 0;
  for (int round = 0; round < 2; round++) {
    for (int step = 0; step < i; step++) sum++;
    barrier(CLK_LOCAL_MEM_FENCE);
    int left = i;
  again:
    if (left-- > 0) {
      sum++;
      goto again;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (i & 1) goto detour;
meet:
  barrier(CLK_LOCAL_MEM_FENCE);
  out[i] = sum;
  return;
detour:
  out[i] = -1;
  goto meet;
}
