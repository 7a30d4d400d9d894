// Finds the pixels at coordinates of the type T, by the rules of the specification's chapter 8.
//
// Each axis is a scalar, so that a device sees which ones neighbouring work-items share. Where the
// specification leaves a place outside the image undefined, a read gives the border colour and a
// write does nothing. The check device hears of both.
#include "generic.cl"
#include "image/pixel.cl"

// The coordinates of an array end in its layer. `layered` is always a constant.
#define HAS_Y (N > 1)
#define HAS_Z (N > 2)
#define Y(at) (HAS_Y ? at.y : 0)
#define Z(at) (HAS_Z ? at.z : 0)
#define IS_LAYER(axis) (layered && axis == (HAS_Z ? 2 : 1))

#define ADDRESS(name) ((sampler & 0xe) == CLK_ADDRESS_##name)

int extent(Image image, bool layered, int axis) {
  return IS_LAYER(axis) ? __image_layers(image)
         : axis == 0    ? __image_width(image)
         : axis == 1    ? (HAS_Y ? __image_height(image) : 1)
                        : (HAS_Z ? __image_depth(image) : 1);
}

bool is_inside(Image image, bool layered, int x, int y, int z) {
  return (uint)x < __image_width(image) && (uint)y < extent(image, layered, 1)
         && (uint)z < extent(image, layered, 2);
}

long index_of(Image image, bool layered, int x, int y, int z) {
  return ((long)z * extent(image, layered, 1) + y) * __image_width(image) + x;
}

// A pixel's colour. Only a place that is `bordered` may lie outside.
R fetch(Image image, bool layered, bool bordered, int x, int y, int z) {
  uint4 words = 0;
  if (!bordered || is_inside(image, layered, x, y, z)) {
    words = load(image, index_of(image, layered, x, y, z));
  }
  return decode(image, words);
}

// A coordinate in pixels, and in the image's first copy if it repeats.
float unnormalise(uint sampler, float s, int size) {
  s = ADDRESS(REPEAT)            ? s - floor(s)
      : ADDRESS(MIRRORED_REPEAT) ? fabs(s - 2 * rint(0.5f * s))
                                 : s;
  return sampler & CLK_NORMALIZED_COORDS_TRUE ? s * size : s;
}

// Brings an index into the image, unless there is a border. One that repeats is at most 1 outside.
int confine(uint sampler, bool bordered, int i, int size) {
  return bordered                        ? i
         : IS_REAL(S) && ADDRESS(REPEAT) ? (i < 0 ? size - 1 : i < size ? i : 0)
                                         : clamp(i, 0, size - 1);
}

int layer_at(S s, int layers) {
  return clamp(convert_int_sat_rte(s), 0, layers - 1);
}

int nearest_index(Image image, bool layered, uint sampler, bool bordered, int axis, S s) {
  int size = extent(image, layered, axis);
  int i = IS_REAL(S) ? convert_int_sat_rtn(unnormalise(sampler, s, size)) : (int)s;
  return IS_LAYER(axis) ? layer_at(s, size) : confine(sampler, bordered, i, size);
}

R nearest(Image image, bool layered, uint sampler, T at) {
  bool bordered = ADDRESS(CLAMP) || ADDRESS(NONE);
#define NEAREST(axis, s) nearest_index(image, layered, sampler, bordered, axis, s)
  int x = NEAREST(0, HAS_Y ? at.x : at);
  int y = HAS_Y ? NEAREST(1, at.y) : 0;
  int z = HAS_Z ? NEAREST(2, at.z) : 0;
  __image_read(image, x, y, z, ADDRESS(NONE) && !is_inside(image, layered, x, y, z));
  return fetch(image, layered, bordered, x, y, z);
}

// The two pixels around a coordinate, and the share of the second.
typedef struct {
  int first, second;
  float share;
} Span;

Span span(Image image, bool layered, uint sampler, int axis, float s) {
  int size = extent(image, layered, axis);
  float u = unnormalise(sampler, s, size) - 0.5f;
  float below = floor(u);
  int first = confine(sampler, ADDRESS(CLAMP), (int)below, size);
  int second = confine(sampler, ADDRESS(CLAMP), (int)below + 1, size);
  return (Span){IS_LAYER(axis) ? layer_at(s, size) : first, second, IS_LAYER(axis) ? 0 : u - below};
}

// The pixel that a coordinate lies in, where the far edge belongs to the last one.
int touched_index(Image image, bool layered, uint sampler, int axis, float s) {
  int size = extent(image, layered, axis);
  float u = unnormalise(sampler, s, size);
  return IS_LAYER(axis) ? layer_at(s, size) : (int)floor(u) - (u == size);
}

// A loop over the corners keeps one copy of the fetch until the format is known.
R linear(Image image, bool layered, uint sampler, T at) {
  int i = touched_index(image, layered, sampler, 0, HAS_Y ? at.x : at);
  int j = HAS_Y ? touched_index(image, layered, sampler, 1, at.y) : 0;
  int k = HAS_Z ? touched_index(image, layered, sampler, 2, at.z) : 0;
  __image_read(image, i, j, k, ADDRESS(NONE) && !is_inside(image, layered, i, j, k));
  Span none = {0, 0, 0};
  Span x = span(image, layered, sampler, 0, HAS_Y ? at.x : at);
  Span y = HAS_Y ? span(image, layered, sampler, 1, at.y) : none;
  Span z = HAS_Z ? span(image, layered, sampler, 2, at.z) : none;
  R sum = -0.0f;
  for (int corner = 0; corner < (HAS_Z ? 8 : 2 * N) >> layered; corner++) {
#define INDEX(axis, bit) (corner & bit ? axis.second : axis.first)
#define SHARE(axis, bit) (corner & bit ? axis.share : 1 - axis.share)
    R colour = fetch(image, layered, ADDRESS(CLAMP), INDEX(x, 1), HAS_Y ? INDEX(y, 2) : 0,
                     HAS_Z ? INDEX(z, 4) : 0);
    sum += SHARE(x, 1) * (HAS_Y ? SHARE(y, 2) : 1) * (HAS_Z ? SHARE(z, 4) : 1) * colour;
  }
  return sum;
}

// Integers, as coordinates or as colours, are never filtered.
R filter(Image image, bool layered, uint sampler, T at) {
  if (IS_REAL(S) && IS_REAL(D)) {
    if (sampler & CLK_FILTER_LINEAR) {
      return linear(image, layered, sampler, at);
    }
  }
  return nearest(image, layered, sampler, at);
}

void put(Image image, bool layered, T at, R colour) {
  int x = HAS_Y ? at.x : at;
  bool inside = is_inside(image, layered, x, Y(at), Z(at));
  __image_write(image, x, Y(at), Z(at), !inside);
  if (inside) {
    store(image, index_of(image, layered, x, Y(at), Z(at)), encode(image, colour));
  }
}

R sample(Image image, sampler_t sampler, T at) {
  return filter(image, false, AS(uint, sampler), at);
}

R sample_layer(Image image, sampler_t sampler, T at) {
  return filter(image, true, AS(uint, sampler), at);
}

R read(Image image, T at) {
  return nearest(image, false, CLK_ADDRESS_NONE, at);
}

R read_layer(Image image, T at) {
  return nearest(image, true, CLK_ADDRESS_NONE, at);
}

void write(Image image, T at, R colour) {
  put(image, false, at, colour);
}

void write_layer(Image image, T at, R colour) {
  put(image, true, at, colour);
}
