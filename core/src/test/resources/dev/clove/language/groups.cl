#include "check.h"

// These run in groups of eight.

TEST(atomics) {
  local int count, least, bits;
  local uint greatest;
  local long wide;
  local float real;
  int id = get_local_id(0);
  if (id == 0) count = least = bits = greatest = wide = real = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_inc(&count);
  atomic_sub(&count, 3);
  atom_dec(&count);
  atomic_min(&least, 3 - id);
  atomic_max(&greatest, 3 - id);
  atomic_or(&bits, 1 << id);
  atom_add(&wide, 1L << 40);
  atomic_xchg(&real, 2.5f);
  barrier(CLK_LOCAL_MEM_FENCE);
  CHECK(count == -24 && least == -4 && greatest == UINT_MAX && bits == 255);
  CHECK(wide == 8L << 40 && real == 2.5f && atomic_cmpxchg(&bits, 1, 0) == 255);
}

TEST(copies) {
  local int tile[11];
  global int *own = (global int *)zeros + 32 + 32 * get_group_id(0);
  int id = get_local_id(0);
  for (int i = id; i < 32; i += 8) own[i] = i;
  barrier(CLK_GLOBAL_MEM_FENCE);
  event_t event = async_work_group_strided_copy(tile, own, 11, 3, 0);
  wait_group_events(1, &event);
  CHECK(tile[10 - id] == 30 - 3 * id && tile[id] == 3 * id);
  event = async_work_group_copy(own, tile, 11, 0);
  wait_group_events(1, &event);
  prefetch(own, 32);
  CHECK(own[id + 3] == 3 * id + 9 && own[11] == 11);
}

// Items that run in step settle a clash by signing what they write, and reading it back.
TEST(volatile_reads_see_other_items) {
  volatile local int2 tallies[3];
  volatile local int *words = (volatile local int *)tallies;
  int id = get_local_id(0), signed_count;
  if (id < 6) words[id] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  do {
    signed_count = (words[id % 3 * 2] & ~7) + 8 + id;
    words[id % 3 * 2] = signed_count;
  } while (words[id % 3 * 2] != signed_count);
  do {
    signed_count = (tallies[HIDE(1)].y & ~7) + 8 + id;
    tallies[HIDE(1)].y = signed_count;
  } while (tallies[HIDE(1)].y != signed_count);
  barrier(CLK_LOCAL_MEM_FENCE);
  CHECK(tallies[0].x / 8 == 3 && tallies[1].x / 8 == 3 && tallies[2].x / 8 == 2);
  CHECK(tallies[1].y / 8 == 8);
}
