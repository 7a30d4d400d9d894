// The geometric functions. A vector whose squares could leave the normal range is first scaled by
// a power of two.
#include "generic.cl"

// Components between SMALL and LARGE in size need no scaling.
#define SMALL BY_PRECISION(0x1p-50, 0x1p-450)
#define LARGE BY_PRECISION(0x1p60, 0x1p500)
#define UP BY_PRECISION(0x1p100, 0x1p600)
#define DOWN BY_PRECISION(0x1p-70, 0x1p-520)

T cross(T a, T b) {
  if (N == 3) {
    return a.yzx * b.zxy - a.zxy * b.yzx;
  } else {
    return (T)(cross(a.xyz, b.xyz), 0);
  }
}

S dot(T a, T b) {
  return N == 1   ? a * b
         : N == 2 ? mad(a.y, b.y, a.x * b.x)
         : N == 3 ? mad(a.z, b.z, dot(a.xy, b.xy))
                  : mad(a.w, b.w, dot(a.xyz, b.xyz));
}

// The size of the largest component. With a NaN among them it is that of any component.
S largest(T p) {
  T size = fabs(p);
  return N == 1   ? size
         : N == 2 ? max(size.x, size.y)
         : N == 3 ? max(max(size.x, size.y), size.z)
                  : max(max(size.x, size.y), max(size.z, size.w));
}

S scale(S size) {
  return size < SMALL ? UP : size > LARGE ? DOWN : 1;
}

S length(T p) {
  if (N == 1) {
    return fabs(p);
  } else {
    S size = largest(p);
    return sqrt(dot(p * scale(size), p * scale(size)))
           * (size < SMALL ? 1 / UP : size > LARGE ? 1 / DOWN : 1);
  }
}

S distance(T a, T b) {
  return length(a - b);
}

// Infinite components count as 1, and then the others as 0. Scaling down comes last, since it would
// cost a small component its bits.
T normalize(T p) {
  S size = largest(p);
  T direction = isinf(p) ? (p < 0 ? (T)-1 : (T)1) : 0 * p;
  T raised = size == INFINITY ? direction : p * (size < SMALL ? UP : 1);
  S down = size > LARGE && size < INFINITY ? DOWN : 1;
  S square = dot(raised * down, raised * down);
  return square == 0 ? p : N == 1 ? raised / fabs(raised) : raised * (1 / sqrt(square)) * down;
}

S fast_length(T p) {
  return sqrt(dot(p, p));
}

S fast_distance(T a, T b) {
  return fast_length(a - b);
}

T fast_normalize(T p) {
  S square = dot(p, p);
  return square == 0 ? p : p * (1 / sqrt(square));
}
