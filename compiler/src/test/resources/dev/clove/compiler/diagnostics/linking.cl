int absent(void);
int odd(int n);
extern constant int elsewhere;  // error: variable 'elsewhere' is declared but never defined
int even(int n) { return n == 0 || odd(n - 1); }
int odd(int n) { return n != 0 && even(n - 1); }  // error: recursion is not allowed in OpenCL

kernel void calls(global int *out) {
  out[0] = elsewhere + even(4);
  out[1] = absent();  // error: function 'absent' is declared but never defined
}
