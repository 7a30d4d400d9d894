void rules(float4 f, int4 i, char4 c, float2 pair) {
  f = i;  // error: incompatible types assigning to 'float4' from 'int4'
  f = (float4)i;  // error: invalid conversion between vector types 'int4' and 'float4'; use convert_float4
  f = f + pair;  // error: implicit conversions between vector types ('float4' and 'float2') are not permitted
  f = f * 2.0;  // error: scalar operand type has greater rank than the type of the vector element
  c = c + 1;  // error: scalar operand type has greater rank than the type of the vector element
  f = (float4)(1, 2, 3);  // error: too few elements in vector initialization (expected 4 elements, have 3)
  f = (float4)(pair, f);  // error: too many elements in vector initialization (expected 4 elements, have 6)
  f.xx = pair;  // error: vector is not assignable (contains duplicate components)
  pair.z = 1;  // error: vector component access exceeds type 'float2'
  pair.xq = 1;  // error: illegal vector component name 'xq'
  f.xyzwx;  // error: vector component access has invalid length 5
  float *x = &f.x;  // error: address of vector element requested
  if (f < 1) {}  // error: statement requires expression of scalar type ('int4' invalid)
  f = c ? f : f;  // error: do not have elements of the same size
  f = f ? f : f;  // error: used type 'float4' where a scalar or an integer vector is required
  f++;  // error: cannot increment value of type 'float4'
  i = 1 << i;  // error: invalid operands to binary expression ('int' and 'int4')
}
