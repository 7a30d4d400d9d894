#include "check.h"

#define OFFSET(type, member) ((size_t)&((type *)0)->member)

typedef struct { char tag; float3 position; short weights[3]; } particle;
typedef struct __attribute__((packed)) { char tag; int value; } tight;
typedef struct { char tag; int value __attribute__((aligned(32))); } loose;
typedef union { uint word; uchar bytes[4]; float real; } pun;
typedef struct { int x, y; } point;
typedef struct { point ends[2]; union { int id; float mass; }; } segment;
#pragma pack(push, 2)
typedef struct { char tag; long value; } snug;
#pragma pack(pop)

TEST(layout) {
  CHECK(sizeof(particle) == 48 && OFFSET(particle, position) == 16 && __alignof__(particle) == 16);
  CHECK(sizeof(tight) == 5 && sizeof(loose) == 64 && sizeof(pun) == 4 && sizeof(snug) == 10);
  CHECK(__builtin_offsetof(segment, ends[1].y) == 12 && OFFSET(segment, mass) == 16);
  tight packed[2] = {{1, 2}, {3, 4}};
  packed[HIDE(1)].value += 0x100;
  CHECK(packed[1].value == 0x104 && ((char *)packed)[7] == 1 && packed[1].tag == 3);
}

TEST(unions) {
  pun a = {.real = HIDE(1.0f)}, b = a;
  b.bytes[HIDE(0)] = 1;
  CHECK(a.word == 0x3f800000 && b.word == 0x3f800001 && b.bytes[3] == 0x3f);
}

TEST(initialisers) {
  int grid[][3] = {1, 2, 3, {4}, HIDE(5)};
  CHECK(sizeof grid == 36 && grid[0][2] == 3 && grid[1][1] == 0 && grid[2][0] == 5 && !grid[2][2]);
  int sparse[] = {[4] = HIDE(1), 2, [1] = 3, 4};
  CHECK(sizeof sparse == 24 && sparse[5] == 2 && sparse[2] == 4 && sparse[3] == 0);
  point p = {.y = HIDE(2)};
  segment s = {p, 3, 4, 5}, t = {.ends[0].y = 1, 2, .mass = 1.5f};
  CHECK(s.ends[0].y == 2 && s.ends[1].x == 3 && s.id == 5 && t.ends[1].x == 2 && t.mass == 1.5f);
  char word[] = "abc", padded[2][4] = {"x", {"yz"}}, exact[2] = "hi";
  CHECK(sizeof word == 4 && !word[HIDE(3)] && padded[1][1] == 'z' && !padded[0][2] && exact[1] == 'i');
  for (int i = 0; i < 2; i++) {
    int cleared[100] = {ZERO};
    CHECK(cleared[HIDE(99)] == 0);
    cleared[99] = 1;
  }
}

point swapped(point p) {
  int x = p.x;
  p.x = p.y;
  p.y = x;
  return p;
}

typedef struct { int values[70]; } large;

large ramp(int step) {
  large result;
  for (int i = 0; i < 70; i++) result.values[i] = i * step;
  return result;
}

int sum(const int *values, int count) {
  return count == 2 ? values[0] + values[1] : -1;
}

TEST(values) {
  point p = {1, HIDE(2)}, q = swapped(p), r;
  CHECK(p.x == 1 && q.x == 2 && swapped(swapped(q)).y == 1 && (ZERO ? p : q).x == 2);
  p = (point){p.y, p.x};
  r = q = swapped(q);
  CHECK(p.x == 2 && p.y == 1 && r.x == 1 && r.y == 2);
  large a = ramp(HIDE(2)), b = a;
  a.values[69] = 0;
  CHECK(b.values[HIDE(69)] == 138 && ramp(3).values[HIDE(5)] == 15);
  CHECK(sum((private int[]){3, HIDE(4)}, 2) == 7);
}

struct node { int value; struct node *next; };

TEST(pointers) {
  int a[4][2] = {{0, 1}, {2, 3}, {4, 5}, {6, 7}}, (*row)[2] = a + HIDE(1), *p = &a[3][1];
  CHECK(row[1][1] == 5 && p - *row == 5 && *row - p == -5 && p[HIDE(-2)] == 5 && 1[*row] == 3);
  CHECK(*p-- == 7 && *--p == 5 && p > *row && p != 0 && !(p <= a[0]) && *(p -= 2u) == 3);
  struct node last = {2, 0}, first = {1, &last};
  int total = 0;
  for (struct node *n = &first; n; n = n->next) total += n->value;
  int **indirect = &p;
  **indirect = 9;
  CHECK(total == 3 && a[1][1] == 9 && ((size_t)p & 3) == 0 && *(int *)((size_t)p + 4) == 4);
}

constant float scale = 1.0f / 4 + (1 << 2);
constant int4 steps = (int4)((int2)(1, 2), 3, 4) * 2;
constant point corners[] = {{1, 2}, [2].y = 7};
constant point *constant farthest = &corners[2];
constant char *constant names[] = {"zero", "one"};
extern constant short later[];

TEST(constants) {
  CHECK(scale == 4.25f && steps.w == 8 && later[HIDE(1)] == -2);
  CHECK(farthest->y == 7 && farthest[HIDE(-2)].x == 1 && names[HIDE(1)][2] == 'e');
  point copy = corners[HIDE(2)];
  const int count = 3;
  const float table[count] = {0.5f, 1.5f, 2.5f};
  int changed[] = {1, 2};
  changed[ZERO]++;
  CHECK(copy.y == 7 && table[HIDE(2)] == 2.5f && changed[0] == 2);
}

constant short later[] = {1, -2};
