// The relational functions. Like the operators, they give 1 for a scalar and -1 in a vector.
#include "generic.cl"

B isequal(T x, T y) {
  return x == y;
}

B isnotequal(T x, T y) {
  return x != y;
}

B isgreater(T x, T y) {
  return x > y;
}

B isgreaterequal(T x, T y) {
  return x >= y;
}

B isless(T x, T y) {
  return x < y;
}

B islessequal(T x, T y) {
  return x <= y;
}

B islessgreater(T x, T y) {
  return x < y || x > y;
}

B isordered(T x, T y) {
  return x == x && y == y;
}

B isunordered(T x, T y) {
  return x != x || y != y;
}

B isfinite(T x) {
  return fabs(x) < INFINITY;
}

B isinf(T x) {
  return fabs(x) == INFINITY;
}

B isnan(T x) {
  return x != x;
}

B isnormal(T x) {
  return fabs(x) >= BY_PRECISION(FLT_MIN, DBL_MIN) && fabs(x) < INFINITY;
}

B signbit(T x) {
  return AS(I, x) < 0;
}

int any(T x) {
  return N == 1 ? x < 0 : N == 3 ? any(x.x | x.y | x.z) : any(x.lo | x.hi);
}

int all(T x) {
  return N == 1 ? x < 0 : N == 3 ? all(x.x & x.y & x.z) : all(x.lo & x.hi);
}

T bitselect(T a, T b, T c) {
  return AS(T, (U)((AS(U, a) & ~AS(U, c)) | (AS(U, b) & AS(U, c))));
}

T select(T a, T b, I c) {
  return c ? b : a;
}
