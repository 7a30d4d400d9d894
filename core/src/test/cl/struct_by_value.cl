/*!
# PoCL 3.1 lets the work-items of a group share one copy of the argument.
[config]
platform_regex: Clove
global_size: 3

[test]
name: each work-item changes its own copy of an argument
kernel_name: argument
arg_in:  0 int8 7 0 100 0 1 2 3 0
arg_out: 1 buffer int[3] 114 115 116

[test]
name: a function changes its own copy, and returns another
kernel_name: call
arg_out: 0 buffer int4[3] 1 6 11 18  2 6 12 19  3 6 13 20
!*/

typedef struct {
  char tag;
  long mass;
  int cells[3];
} Body;

int total(Body body) {
  return body.cells[0] + body.cells[1] + body.cells[2];
}

kernel void argument(Body body, global int *out) {
  int i = get_global_id(0);
  body.cells[i] *= 2;
  body.mass += body.tag;
  out[i] = body.mass + total(body);
}

Body grown(Body body, int i) {
  body.cells[i] += 10;
  body.mass += i;
  return body;
}

kernel void call(global int4 *out) {
  int i = get_global_id(0);
  Body before = {7, 2, {1, 2, 3}};
  Body after = grown(before, i);
  out[i] = (int4)(before.cells[i], total(before), after.cells[i], total(after) + after.mass);
}
