// The queries of an image that are more than one operation.

int2 plane_extents(global uchar *image) {
  return (int2)(__image_width(image), __image_height(image));
}

int4 volume_extents(global uchar *image) {
  return (int4)(plane_extents(image), __image_depth(image), 0);
}

size_t layers(global uchar *image) {
  return __image_layers(image);
}
