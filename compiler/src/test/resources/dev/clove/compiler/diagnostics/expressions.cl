typedef struct { int x; } box;

kernel void operands(global int *out, global const float *in, box b) {
  const int fixed = 1;
  int row[2];
  fixed = 2;  // error: cannot assign to variable 'fixed' with const-qualified type 'const int'
  in[0] = 1;  // error: read-only location of type 'global const float' is not assignable
  row = out;  // error: type 'int[2]' is not assignable
  (int)out[0] = 1;  // error: expression is not assignable
  out[0] = in[0] % 2;  // error: invalid operands to binary expression ('float' and 'int')
  out[in[0]] = 1;  // error: array subscript of type 'float' is not an integer
  out[0] = *fixed;  // error: indirection requires pointer operand ('int' invalid)
  out[0] = b.y;  // error: no member named 'y' in 'box'
  out[0] = b->x;  // error: member reference type 'box' is not a pointer
  out[0] = b;  // error: incompatible types assigning to 'int' from 'box'
  int *p = out;  // error: initializing 'int*' with an expression of type 'global int*' changes address space
  p = (int *)out;  // error: casting 'global int*' to type 'int*' changes address space of pointer
  out[0] = p == out;  // error: comparison between pointers to different address spaces
  out[0] = fixed(1);  // error: called object type 'int' is not a function
  out[0] = get_global_id();  // error: too few arguments to function call, expected 1, have 0
  out[0] = dot(b, 1);  // error: no matching function for call to 'dot' with '(box, int)'
  out[0] = max(in[0], 1);  // error: call to 'max' with '(float, int)' is ambiguous
  out[0] = mystery(mystery(1));  // error: implicit declaration of function 'mystery'
  out[0] = as_int(1.0);  // error: invalid reinterpretation: sizes of 'int' and 'double' must match
}
