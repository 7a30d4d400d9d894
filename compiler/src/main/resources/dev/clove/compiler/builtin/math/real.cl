// What lets each math function be written once for both precisions. A family is compiled with
// DOUBLE as 0 or 1. A literal such as 0.5f is exact in both; any other goes through R or PICK.
//
// The functions run in SIMD lanes, so their main paths have no branch, table or conversion to an
// integer. Rare inputs share an `if`, which costs one test while no lane takes it. Its body
// must be more than the few operations that the optimiser would run unconditionally.
#pragma once

#if DOUBLE
#define real double
#define sbits long
#define ubits ulong
#define as_real as_double
#define as_sbits as_long
#define as_ubits as_ulong
#define PICK(for_float, for_double) (for_double)
#else
#define real float
#define sbits int
#define ubits uint
#define as_real as_float
#define as_sbits as_int
#define as_ubits as_uint
#define PICK(for_float, for_double) (for_float)
#endif

#define R(number) ((real)(number))
#define FMA(a, b, c) fma(R(a), R(b), R(c))

#define FRACTION_BITS PICK(23, 52)
#define BIAS PICK(127, 1023)
#define INF R(INFINITY)
#define MIN_NORMAL PICK(FLT_MIN, DBL_MIN)
#define SIGN_BIT PICK(0x80000000u, 0x8000000000000000ul)
#define EXPONENT_UNIT PICK(0x800000u, 0x10000000000000ul)
#define FRACTION_MASK (EXPONENT_UNIT - 1)
#define ONE_BITS PICK(0x3f800000u, 0x3ff0000000000000ul)

// From here up, every number is an integer.
#define WHOLE PICK(0x1p23f, 0x1p52)

// Adding this to a number under WHOLE / 2 in size rounds it to an integer n, and leaves n in the
// low bits of the sum. Such a sum is called `shifted`.
#define SHIFTER PICK(0x1.8p23f, 0x1.8p52)

// Constants in positive parts. An exponent times a logarithm's high part is exact.
#if DOUBLE
#define LN2_HIGH 0x1.62e42fefa3p-1
#define LN2_LOW 0x1.3de6af278ece6p-42
#define LOG10_2_HIGH 0x1.34413509f7p-2
#define LOG10_2_LOW 0x1.3fde623e2566bp-43
#define PI_HIGH 0x1.921fb54442d18p1
#define PI_MIDDLE 0x1.1a62633145c06p-53
#define PI_LOW 0x1.c1cd129024e09p-106
#else
#define LN2_HIGH 0x1.62e4p-1f
#define LN2_LOW 0x1.7f7d1cp-20f
#define LOG10_2_HIGH 0x1.344p-2f
#define LOG10_2_LOW 0x1.3509f8p-18f
#define PI_HIGH 0x1.921fb4p1f
#define PI_MIDDLE 0x1.4442dp-23f
#define PI_LOW 0x1.84698ap-47f
#endif

#define HORNER1(v, c) (c)
#define HORNER2(v, c, ...) fma(HORNER1(v, __VA_ARGS__), v, c)
#define HORNER3(v, c, ...) fma(HORNER2(v, __VA_ARGS__), v, c)
#define HORNER4(v, c, ...) fma(HORNER3(v, __VA_ARGS__), v, c)
#define HORNER5(v, c, ...) fma(HORNER4(v, __VA_ARGS__), v, c)
#define HORNER6(v, c, ...) fma(HORNER5(v, __VA_ARGS__), v, c)
#define HORNER7(v, c, ...) fma(HORNER6(v, __VA_ARGS__), v, c)
#define HORNER8(v, c, ...) fma(HORNER7(v, __VA_ARGS__), v, c)
#define HORNER9(v, c, ...) fma(HORNER8(v, __VA_ARGS__), v, c)
#define HORNER10(v, c, ...) fma(HORNER9(v, __VA_ARGS__), v, c)
#define HORNER11(v, c, ...) fma(HORNER10(v, __VA_ARGS__), v, c)
#define HORNER12(v, c, ...) fma(HORNER11(v, __VA_ARGS__), v, c)
#define HORNER13(v, c, ...) fma(HORNER12(v, __VA_ARGS__), v, c)
#define HORNER14(v, c, ...) fma(HORNER13(v, __VA_ARGS__), v, c)
#define HORNER15(v, c, ...) fma(HORNER14(v, __VA_ARGS__), v, c)
#define HORNER16(v, c, ...) fma(HORNER15(v, __VA_ARGS__), v, c)
#define HORNER17(v, c, ...) fma(HORNER16(v, __VA_ARGS__), v, c)
#define HORNER18(v, c, ...) fma(HORNER17(v, __VA_ARGS__), v, c)
#define HORNER19(v, c, ...) fma(HORNER18(v, __VA_ARGS__), v, c)
#define HORNER20(v, c, ...) fma(HORNER19(v, __VA_ARGS__), v, c)

#include "coefficients.cl"

// x, negated if the top bit of `bits` is set and no other is.
#define FLIP(x, bits) as_real(as_ubits(x) ^ (bits))
#define SIGN_OF(x) (as_ubits(x) & SIGN_BIT)

// The lowest bit of a shifted integer, moved to the sign's place.
#define PARITY(shifted) (as_ubits(shifted) << PICK(31, 63))

// 2^(n + offset) for a shifted n, if that is a normal number.
#define POWER_OF_TWO(shifted, offset) \
    as_real((as_ubits(shifted) + (BIAS + (offset))) << FRACTION_BITS)

// Whether a magnitude is over a positive limit or is NaN, in one comparison.
#define EXCEEDS(magnitude, limit) (as_sbits(magnitude) > as_sbits(R(limit)))

// Whether x is zero, denormal, negative, infinite or NaN.
#define IRREGULAR(x) (as_sbits(as_ubits(x) + EXPONENT_UNIT) < (sbits)(2 * EXPONENT_UNIT))
