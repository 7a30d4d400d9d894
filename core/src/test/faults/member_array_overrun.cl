/*!
[test]
global_size: 1
local_size: 1
arg_in: 0 buffer int[4] repeat 1 2 3
arg_in: 1 int 3
!*/

typedef struct {
  int cells[3];
  int total;
} Row;

kernel void clear(global Row *rows, int last) {
  rows->cells[last] = 0; // finds OUT_OF_BOUNDS rows 1
}
