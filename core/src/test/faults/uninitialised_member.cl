/*!
[test]
global_size: 1
local_size: 1
arg_in: 0 buffer int[3] repeat 1 2 3
!*/

typedef struct {
  int x, y, mass;
} Body;

kernel void place(global Body *out) {
  Body body;
  body.x = out->y;
  body.y = 2;
  Body moved = body;
  *out = moved; // finds UNINITIALISED body 1
}
