int counter;  // error: program scope variable must reside in constant address space
constant int blank;  // error: variable in constant address space must be initialized
constant float root = sqrt(2.0f);  // error: initializer element is not a compile-time constant
struct twins { int a; float a; };  // error: duplicate member 'a'
struct loop { struct loop inner; };  // error: field has incomplete type 'struct loop'
int f(int);
float f(int);  // error: conflicting types for 'f'
kernel int valued(void) { return 0; }  // error: kernel must have void return type
kernel void unplaced(int *p) {}  // error: pointer arguments to kernel functions must reside in
kernel void flagged(bool b) {}  // error: 'bool' cannot be used as the type of a kernel parameter
void helper(void) { local int shared; }  // error: non-kernel function variable cannot be declared in local
_Static_assert(sizeof(int) == 8, "wide");  // error: static assertion failed

kernel void variables(int n) {
  int n;  // error: redefinition of 'n'
  local int tile = 0;  // error: 'local' variable cannot have an initializer
  { local int nested; }  // error: can only be declared in the outermost scope of a kernel function
  static int kept;  // error: variables in function scope cannot be declared static
  int negative[-1];  // error: array has a negative size
  int few[2] = {[2] = 1};  // error: array designator index (2) exceeds the bounds of 'int[2]'
  struct twins t = {.b = 1};  // error: field designator 'b' does not refer to any field
}
