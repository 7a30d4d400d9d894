/*!
[test]
global_size: 8
local_size: 8
arg_in: 0 buffer int[8] repeat 0
!*/

typedef struct { int low, high; } Pair;

int one(int i) { if (i < 7) return 1; } // with

Pair pair(int i) { if (i < 1) return (Pair){1, 2}; } // with

kernel void mark(global int *data) {
  int i = get_global_id(0);
  one(i);
  data[i] = one(i); // finds UNINITIALISED one() 1
  for (int round = 0; round < 2; round++) {
    data[i] = pair(round).high; // finds UNINITIALISED pair() 8
  }
}
