struct point { int x, y; }  // error: expected ';' at end of declaration
int twice(int n) { return 2 * n }  // error: expected ';' after return statement

kernel void recovers(global int *out) {
  int a = 1  // error: expected ';' at end of declaration
  int b = (a + , c = 2;  // error: expected expression
  out[0] = a + b + c + missing;  // error: use of undeclared identifier 'missing'
  out[1] = missing + twice(a;  // error: expected ')'
  for (int i = 0; i < 3 i++) { out[i] = i; }  // error: expected ';' in 'for' statement specifier
  if (a == ) { a = 1; } else { a = 2; }  // error: expected expression
  flaot f = 1;  // error: unknown type name 'flaot'
  out[2] = f * f;
  int local = 3;  // error: expected identifier
  do { a++; } until (a);  // error: expected 'while' in do/while loop
  out[3] = 09;  // error: invalid digit '9' in octal constant
  out[3] = 1f;  // error: invalid suffix 'f' on integer constant
  out[3] = 1e+;  // error: exponent has no digits
  out[3] = 18446744073709551616;  // error: integer literal is too large
}
}  // error: extraneous closing brace
void unfinished(void) { if (1) { // error: expected '}'