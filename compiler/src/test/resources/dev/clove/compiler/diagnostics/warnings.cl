#define STAGE "two"
#pragma message("stage " STAGE)  // warning: stage two
#if 0
#if 1
#endif SKIPPED
#else STAGE  // warning: extra tokens at end of #else directive
#endif STAGE  // warning: extra tokens at end of #endif directive
constant implicit = 1;  // warning: type specifier missing, defaults to 'int'
int __attribute__((shiny)) decorated(void);  // warning: unknown attribute 'shiny' ignored

int total(int n) {
  switch (n) { default: return 1; case 0: while (true) { if (n) return 2; } }
}

int partial(int n);

typedef enum side { LEFT, MIDDLE, RIGHT, LAST = RIGHT } side;

void choose(side given, int n) {
  enum side own = given;
  switch (given) { case LEFT: case MIDDLE: break; }  // warning: enumeration value 'RIGHT' not handled in switch
  switch (own) { case LAST: break; }  // warning: enumeration values 'LEFT' and 'MIDDLE' not handled in switch
  switch (own) { case LEFT ... RIGHT: break; }
  switch (own) { default: break; }
  switch (n) { case LEFT: break; }
}

#define TRACE(x)
#define SAME(a, b) a == b
struct point { int x, y; };

int *suspect(int n, int *p) {
  if (n = 1) n++;  // warning: using the result of an assignment as a condition without parentheses
  while (n = *p) p++;  // warning: using the result of an assignment as a condition
  if ((n = 1)) n++;
  n == 1;  // warning: equality comparison result unused
  SAME(n, 1);
  n = ({ n == 1; });
  if (n);  // warning: if statement has empty body
  if (n) TRACE(n);
  char c = 300;  // warning: implicit conversion from 'int' to 'char' changes value from 300 to 44
  c = -129;  // warning: changes value from -129 to 127
  int i = 1.5f;  // warning: implicit conversion from 'float' to 'int' changes value from 1.5 to 1
  i = 1e20f;  // warning: implicit conversion of out of range value from 'float' to 'int'
  uchar mask = -1, whole = 2.0f, cut = (uchar) 300;
  mask &= ~0x80;
  struct point at = {y: 1};  // warning: use of GNU old-style field designator extension
  if (c) return &at.y;  // warning: address of stack memory associated with local variable 'at' returned
  if (i) return &n;  // warning: address of stack memory associated with parameter 'n' returned
  return &p[1];
}

kernel void accepted(global int *out, global const float *in) {
  global float *writable = in;  // warning: discards qualifiers
  global int *other = writable;  // warning: incompatible pointer types initializing 'global int*'
  long address = out;  // warning: incompatible pointer to integer conversion
  int pair[2] = {1, 2, 3};  // warning: excess elements in array initializer
  out[0] = other == writable;  // warning: comparison between distinct pointer types
  out[1] = pair[0] / 0;  // warning: division by zero is undefined
  out[2] = pair[3];  // warning: array index 3 is outside of 'int[2]'
  out[3] = 'ab' + partial(1) + total(1);  // warning: multi-character character constant
  printf("%d", address);  // warning: format specifies '%d' but the argument has type 'long'
  printf("%d %d", 1);  // warning: more '%' conversions than data arguments
}

int partial(int n) {
  if (n) return 1;
}  // warning: non-void function does not return a value in all control paths
