#include "check.h"

int declared_first(int);

__attribute__((overloadable)) int kind(int x) { return 1; }
__attribute__((overloadable)) int kind(double x) { return 2; }
__attribute__((overloadable)) int kind(float2 x) { return 3; }
__attribute__((overloadable)) int kind(global const int *x) { return 4; }
__attribute__((overloadable)) int kind(private int *x) { return 5; }

typedef struct { float re, im; } complex_number;

__attribute__((overloadable)) float length(complex_number z) {
  return length((float2)(z.re, z.im));
}

TEST(overloads) {
  int n = 0;
  CHECK(kind('a') == 1 && kind((char)1) == 1 && kind(1.0f) == 2 && kind((float2)1) == 3);
  CHECK(kind(lines) == 4 && kind(&n) == 5 && declared_first(2.9f) == 4);
  CHECK(length((complex_number){3, HIDE(4)}) == 5);
  SAME(float2, clamp((float2)(-1, 2) + ZERO, 0, 1), 0, 1);
  SAME(float2, mad((float2)(1, 2) + ZERO, 2, 1), 3, 5);
}

int declared_first(int x) {
  return 2 * x;
}

TEST(callee) {
  CHECK(ZERO == 0);
}

TEST(caller) {
  callee(lines, zeros);
}

int classify(int n) {
  int result = 0;
  switch (n) {
    case 0: result += 1;
    default: result += 10;
    case 1: case 2: result += 100; break;
    case 3 ... 5: return 7;
    case -1: switch (n + 1) { case 0: result = 8; break; } result++;
  }
  return result;
}

int duff(int count) {
  int copied = 0, rounds = (count + 3) / 4;
  switch (count % 4) {
    case 0: do { copied++;
    case 3: copied++;
    case 2: copied++;
    case 1: copied++;
            } while (--rounds > 0);
  }
  return copied;
}

TEST(switches) {
  CHECK(classify(HIDE(0)) == 111 && classify(HIDE(9)) == 110 && classify(HIDE(2)) == 100);
  CHECK(classify(HIDE(4)) == 7 && classify(HIDE(-1)) == 9);
  int count = get_global_id(0) + 1;
  CHECK(duff(count) == count);
}
