// Pixels of every format, to and from colours of the type R.
//
// A pixel moves as a whole, in up to four words, and its channels are bit fields of those. Only the
// move branches. The rest chooses by the format, which a device makes a constant, and folds away.

typedef global uchar *Image;

#define ORDER(name) (__image_order(image) == CLK_##name)
#define TYPE(name) (__image_type(image) == CLK_##name)
#define TYPES(first, last) ((uint)(__image_type(image) - CLK_##first) <= CLK_##last - CLK_##first)

#define IS_PACKED ORDER(RGB)
#define HAS_SIGN (IS_REAL(D) ? TYPES(SNORM_INT8, SNORM_INT16) : IS_SIGNED(D))

// The size of a channel, or of all three where they are packed.
int unit_bits(Image image) {
#define BIT(name) (1 << (CLK_##name - CLK_SNORM_INT8))
  int type = 1 << (__image_type(image) - CLK_SNORM_INT8);
  return type & (BIT(SNORM_INT8) | BIT(UNORM_INT8) | BIT(SIGNED_INT8) | BIT(UNSIGNED_INT8)) ? 8
         : type & (BIT(UNORM_INT_101010) | BIT(SIGNED_INT32) | BIT(UNSIGNED_INT32) | BIT(FLOAT))
             ? 32
             : 16;
}

int pixel_bits(Image image) {
  int units = ORDER(RGBA) || ORDER(BGRA) || ORDER(ARGB) ? 4 : ORDER(RG) || ORDER(RA) ? 2 : 1;
  return units * unit_bits(image);
}

// Where each channel starts in its word.
uint4 shifts(Image image) {
  return TYPE(UNORM_SHORT_565)    ? (uint4)(11, 5, 0, 0)
         : TYPE(UNORM_SHORT_555)  ? (uint4)(10, 5, 0, 0)
         : TYPE(UNORM_INT_101010) ? (uint4)(20, 10, 0, 0)
                                  : (uint4)(0, 1, 2, 3) * unit_bits(image) & 31;
}

uint4 masks(Image image) {
  return TYPE(UNORM_SHORT_565)    ? (uint4)(31, 63, 31, 31)
         : TYPE(UNORM_SHORT_555)  ? 31
         : TYPE(UNORM_INT_101010) ? 1023
                                  : UINT_MAX >> (32 - unit_bits(image));
}

// Each channel's largest value.
uint4 limits(Image image) {
  return masks(image) >> HAS_SIGN;
}

uint4 load(Image image, long index) {
  int bits = pixel_bits(image);
  if (bits == 128) {
    return ((global uint4 *)image)[index];
  }
  if (bits == 64) {
    return ((global uint2 *)image)[index].xyxy;
  }
  if (bits == 32) {
    return ((global uint *)image)[index];
  }
  if (bits == 16) {
    return ((global ushort *)image)[index];
  }
  return image[index];
}

void store(Image image, long index, uint4 words) {
  int bits = pixel_bits(image);
  if (bits == 128) {
    ((global uint4 *)image)[index] = words;
  } else if (bits == 64) {
    ((global uint2 *)image)[index] = words.xy;
  } else if (bits == 32) {
    ((global uint *)image)[index] = words.x;
  } else if (bits == 16) {
    ((global ushort *)image)[index] = words.x;
  } else {
    image[index] = words.x;
  }
}

// The values of the channels, in the order of memory.
R unpack(Image image, uint4 words) {
  int spare = 32 - unit_bits(image);
  uint4 fields = (spare == 16 ? words.xxyy : words) >> shifts(image);
  int4 value = HAS_SIGN ? (int4)fields << spare >> spare : (int4)(fields & masks(image));
  if (IS_REAL(D)) {
    float4 scaled = (float4)value / (float4)(int4)limits(image);
    return TYPE(FLOAT)        ? AS(float4, words)
           : TYPE(HALF_FLOAT) ? __decode_half((ushort4)fields)
           : HAS_SIGN         ? max(scaled, -1.0f)
                              : scaled;
  } else {
    return (R)value;
  }
}

// Channels rounded to the nearest that the format has, and saturated. A NaN becomes 0.
uint4 quantise(Image image, R value) {
  int4 limit = (int4)limits(image);
  if (IS_REAL(D)) {
    int4 whole = convert_int4_sat_rte(value * (float4)limit);
    return TYPE(FLOAT)        ? AS(uint4, value)
           : TYPE(HALF_FLOAT) ? (uint4)__encode_half(value)
                              : (uint4)clamp(whole, HAS_SIGN ? ~limit : 0, limit);
  } else {
    return (uint4)clamp(value, (R)(HAS_SIGN ? ~limit : 0), (R)limit);
  }
}

// Words of zero give the border colour: its alpha is 1 just where the format has no alpha.
R decode(Image image, uint4 words) {
  R c = unpack(image, words);
  return ORDER(RGBA)        ? c
         : ORDER(BGRA)      ? c.zyxw
         : ORDER(ARGB)      ? c.yzwx
         : ORDER(INTENSITY) ? c.xxxx
         : ORDER(LUMINANCE) ? (R)(c.xxx, 1)
         : ORDER(RGB)       ? (R)(c.xyz, 1)
         : ORDER(RG)        ? (R)(c.xy, 0, 1)
         : ORDER(RA)        ? (R)(c.x, 0, 0, c.y)
         : ORDER(A)         ? (R)(0, 0, 0, c.x)
                            : (R)(c.x, 0, 0, 1);
}

uint4 encode(Image image, R c) {
  R ordered = ORDER(RGBA)   ? c
              : ORDER(BGRA) ? c.zyxw
              : ORDER(ARGB) ? c.wxyz
              : ORDER(RGB)  ? (R)(c.xyz, 0)
                            : (R)(ORDER(A) ? c.w : c.x, ORDER(RG) ? c.y : ORDER(RA) ? c.w : 0, 0, 0);
  uint4 fields = (quantise(image, ordered) & masks(image)) << shifts(image);
  uint2 pairs = (uint2)(fields.x | fields.y, fields.z | fields.w);
  int bits = unit_bits(image);
  return IS_PACKED || bits == 8 ? pairs.x | pairs.y : bits == 16 ? pairs.xyxy : fields;
}
