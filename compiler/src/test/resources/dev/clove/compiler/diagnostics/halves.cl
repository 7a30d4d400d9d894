half result(void);  // error: returning type 'half' needs half arithmetic
void parameter(half2 h);  // error: declaring a parameter of type 'half2' needs half arithmetic

kernel void storage(global half *halves, float f) {
  half h;  // error: declaring a variable of type 'half' needs half arithmetic; add '#pragma OPENCL EXTENSION cl_khr_fp16 : enable'
  f = halves[0];  // error: loading type 'half' needs half arithmetic
  halves[0] = f;  // error: assigning to type 'half' needs half arithmetic
  f = 1.0h;  // error: a constant of type 'half' needs half arithmetic
  f = convert_half(f);  // error: 'convert_half' needs half arithmetic
  vload2(0, halves);  // error: calling 'vload2' on type 'half' needs half arithmetic
#pragma OPENCL EXTENSION cl_khr_fp16 : on  // warning: expected 'enable' or 'disable'
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
}

kernel void arithmetic(half h, half4 v) {
  v = v * 2 + h;
  v = v * 2.0f;  // error: scalar operand type has greater rank
  h = h % h;  // error: invalid operands to binary expression ('half' and 'half')
  h = ~h;  // error: invalid argument type 'half'
  h = max(h, 1.0f);  // error: is ambiguous
  h = 65520.0h;  // warning: too large for type 'half'
  h = 1h;  // error: invalid suffix 'h' on integer constant
}

#pragma OPENCL EXTENSION cl_khr_fp16 : disable
constant half off = 1;  // error: declaring a variable of type 'half' needs half arithmetic
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
constant half on = 1;
#pragma OPENCL EXTENSION all : disable
constant half all_off = 1;  // error: declaring a variable of type 'half' needs half arithmetic
