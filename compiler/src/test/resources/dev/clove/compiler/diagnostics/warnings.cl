constant implicit = 1;  // warning: type specifier missing, defaults to 'int'
int __attribute__((shiny)) decorated(void);  // warning: unknown attribute 'shiny' ignored

int total(int n) {
  switch (n) { default: return 1; case 0: while (true) { if (n) return 2; } }
}

int partial(int n);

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
