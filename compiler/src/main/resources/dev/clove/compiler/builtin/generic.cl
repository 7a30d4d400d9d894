// What generic functions need to know of their types. Each argument `type` is a scalar type.

#define AS(type, value) __builtin_astype(value, type)

#define BITS(type) (8 * (int)sizeof(type))
#define IS_REAL(type) ((type)0.5f != 0)
#define IS_SIGNED(type) ((type)-1 < 0)

// The limits of an integer type, as a ulong and as a long.
#define MAX_OF(type) (ULONG_MAX >> (64 - BITS(type) + IS_SIGNED(type)))
#define MIN_OF(type) (IS_SIGNED(type) ? (long)~MAX_OF(type) : 0L)

// One of two constants, by whether S is float or double.
#define BY_PRECISION(for_float, for_double) ((S)(BITS(S) == 32 ? (for_float) : (for_double)))
