#pragma OPENCL EXTENSION cl_khr_subgroups : enable  // warning: unsupported OpenCL extension 'cl_khr_subgroups'
struct flags { int on : 1; };  // error: bit-fields are not supported in OpenCL
typedef int wide __attribute__((vector_size(16)));  // error: attribute 'vector_size' is not supported
void variadic(int n, ...);  // error: variadic arguments are not allowed in OpenCL
void update(read_write image2d_t picture);  // error: 'read_write' is not supported: it needs OpenCL 2.0

kernel void features(int n) {
  int sized[n];  // error: variable length arrays are not supported in OpenCL
  int (*pointer)(int);  // error: pointers to functions are not allowed
  int (^block)(void);  // error: blocks are not supported
  generic int *anywhere;  // error: 'generic' is not supported: it needs OpenCL 2.0
  atomic_int count;  // error: 'atomic_int' is not supported: it needs OpenCL 2.0
  n = work_group_reduce_add(n);  // error: 'work_group_reduce_add' is not supported: it needs OpenCL 2.0
  n = amd_bitalign(n, n, n);  // error: 'amd_bitalign' is not supported: it is a vendor's extension
  __asm__("nop");  // error: inline assembly is not supported
}
