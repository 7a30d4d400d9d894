#pragma OPENCL EXTENSION cl_khr_fp64 : enable

#define INLINE static inline __attribute__((always_inline))

typedef struct {
  double re, im;
} Complex;

INLINE Complex make(double re, double im) {
  Complex z = {re, im};
  return z;
}

// Adding -0 changes no value, so compilers drop it from a sum.
#define NOTHING make(-0.0, -0.0)

INLINE Complex plus(Complex a, Complex b) { return make(a.re + b.re, a.im + b.im); }

INLINE Complex minus(Complex a, Complex b) { return make(a.re - b.re, a.im - b.im); }

INLINE Complex times(Complex a, Complex b) {
  return make(a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re);
}

INLINE Complex plus_product(Complex sum, Complex a, Complex b) {
  return make(a.re * b.re + (sum.re - a.im * b.im), a.re * b.im + (sum.im + a.im * b.re));
}

INLINE Complex minus_product(Complex sum, Complex a, Complex b) {
  return make((sum.re + a.im * b.im) - a.re * b.re, (sum.im - a.im * b.re) - a.re * b.im);
}

INLINE Complex quotient(Complex a, Complex b) {
  double size = fmax(fabs(b.re), fabs(b.im));
  Complex unit = make(b.re / size, -b.im / size);
  Complex product = times(a, unit);
  double divisor = (unit.re * unit.re + unit.im * unit.im) * size;
  return make(product.re / divisor, product.im / divisor);
}

INLINE double norm(Complex a) { return a.re * a.re + a.im * a.im; }

INLINE Complex choose(bool first, Complex a, Complex b) {
  return make(first ? a.re : b.re, first ? a.im : b.im);
}
