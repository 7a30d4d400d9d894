// Conversions, loads and stores of halves: a sign, five bits of exponent with a bias of 15, and ten of fraction.
#include "generic.cl"

typedef ushortN __attribute__((aligned(2))) Halves;

#define FRACTION_BITS (BITS(S) == 32 ? 23 : 52)
#define BIAS (BITS(S) == 32 ? 127 : 1023)

T decode(ushortN halves) {
  U bits = (U)halves;
  U size = bits & 0x7fff;
  U normal = (size << 13) + (size >= 0x7c00 ? (U)((255 - 31) << 23) : (U)((127 - 15) << 23));
  U denormal = AS(U, (T)(I)size * 0x1p-24f);
  return AS(T, (size < 0x400 ? denormal : normal) | (bits & 0x8000) << 16);
}

// Scales x so that a half's last place is 1, and rounds it to an integer. A carry out of the
// fraction then goes into the exponent, as it should, and 65536 comes out as infinity.
ushortN encode(T x) {
  T limited = clamp(x, (S)(RTZ || RTP ? -65504 : -65536), (S)(RTZ || RTN ? 65504 : 65536));
  I exponent = max((AS(I, fabs(limited)) >> FRACTION_BITS) - BIAS, (I)-14);
  T scaled = limited * AS(T, (BIAS + 10 - exponent) << FRACTION_BITS);
  T whole = RTP ? ceil(scaled) : RTN ? floor(scaled) : RTZ ? floor(fabs(scaled)) : rint(scaled);
  intN size = ((intN)(exponent + 14) << 10) + (intN)fabs(whole);
  size = fabs(x) < INFINITY ? size : x == x ? (intN)0x7c00 : (intN)0x7e00;
  return (ushortN)(AS(I, x) < 0 ? size | 0x8000 : size);
}

// decode(encode(x)), but for a NaN's payload. The last place of the sum is that of the half.
floatN nearest(T x) {
#define POWER(exponent) ((I)(BIAS + (exponent)) << FRACTION_BITS)
  T size = fabs(x);
  I power = clamp(AS(I, size) & POWER(BIAS + 1), POWER(-14), POWER(16));
  T shift = AS(T, power + ((I)(FRACTION_BITS - 10) << FRACTION_BITS));
  T rounded = (size + shift) - shift;
  I sign = AS(I, x) ^ AS(I, size);
  return (floatN)AS(T, AS(I, rounded > 65504 ? (T)INFINITY : rounded) | sign);
}

R round_to_half(T x) {
  return AS(R, encode(x));
}

T load(size_t offset, const __space half *p) {
  return decode(*(const __space Halves *)(p + offset * N));
}

T load_aligned(size_t offset, const __space half *p) {
  return decode(((const __space ushortN *)p)[offset]);
}

void store(T x, size_t offset, __space half *p) {
  *(__space Halves *)(p + offset * N) = encode(x);
}

void store_aligned(T x, size_t offset, __space half *p) {
  ((__space ushortN *)p)[offset] = encode(x);
}
