typedef struct { short id; float2 at; } site;

constant site sites[] = {{1, (float2)(2, 3)}, {4}};
constant site copy = sites[0];
constant short *constant last = &sites[2].id - 8;
constant int4 mask = (int4)(1, 2, 3, 4).wzyx > 2 ? (int4)(7) : -(int4)(1, 2, 3, 4);
constant union { int whole; char first; } pun = {0x101};

_Static_assert(copy.at.y == 3 && sites[1].at.x == 0 && *last == 4);
_Static_assert(mask.y == 7 && mask.z == -3 && (0 ?: 5) == 5 && (1 || 1 / copy.at.x));
_Static_assert(as_uint(1.0f) == 0x3f800000 && as_uchar4(0x01020304).w == 1);
_Static_assert(as_long((int2)(-1, 2)) == 0x2ffffffff && convert_int2((float2)(1.5f, -2.5f)).y == -2);
_Static_assert(16777216.0f + 1 == 16777216 && 16777216.0 + 1 != 16777216 && -7 / 2 == -3);
_Static_assert(1u - 2 > 0 && (uchar)300 == 44 && 1 << 33 == 2 && -1L >> 1 == -1 && NAN != NAN);
_Static_assert(pun.first == 1);  // error: expression is not an integer constant expression
_Static_assert(sites[2].id == 0);  // error: expression is not an integer constant expression

constant int3 three = (int3)(1, 2, 3);
_Static_assert(three.hi.y == 0 && ((int3)(1, 2, 3) + 1).odd.y == 0);
_Static_assert((uchar)-1.5f == 255 && (uint)-1.5f == 0 && (ulong)1e30 == ULONG_MAX && (short)1e30f == -1);
_Static_assert((float)ULONG_MAX == 0x1p64f && (double)(uchar)200 == 200 && (float)(char)200 == -56);
_Static_assert('\x00000000041' == 'A' && sizeof "\u00e9\101\e" == 5);
constant char cut[] = "\u12";  // error: escape sequence '\u12' is incomplete
constant char surrogate[] = "\ud800";  // error: escape sequence '\ud800' is out of range
constant char large[] = "\x100";  // error: escape sequence '\x100' is out of range
constant char odd[] = "\q";  // warning: unknown escape sequence '\q'
