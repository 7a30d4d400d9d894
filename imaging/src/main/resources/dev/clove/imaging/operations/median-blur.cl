float4 median_levels(float4 pixel) { return floor(fmin(fmax(pixel, 0.0f), 1.0f) * 255.0f + 0.5f); }

// Between a float's bits and an integer of the same order, in either direction.
int4 median_ordered(int4 bits) { return bits ^ ((bits >> 31) & INT_MAX); }

// For each channel, the weight of the neighbours whose rank is at most the limit.
int4 median_weigh(PASS, int x, int y, int precise, int radius, global const int *outline, int4 limit) {
  int4 total = 0;
  for (int j = -radius; j <= radius; j++) {
    int reach = outline[j + radius];
    for (int i = -reach; i <= reach; i++) {
      float4 pixel = READ(x + i, y + j);
      int4 rank = precise ? median_ordered(as_int4(pixel)) : convert_int4(pixel);
      int4 weight = precise ? convert_int4(fmin(fmax(pixel, 0.0f), 1.0f) * 1024.0f + 0.5f) : rank;
      total += (rank <= limit) & (int4)(weight.www, 1);
    }
  }
  return total;
}

// Finds the least rank that has enough weight at or below it, one bit at a time. All channels
// search at once, and no branch depends on the pixels.
float4 median_search(PASS, int x, int y, int precise, int radius, global const int *outline,
                     long colour_share, long alpha_share) {
  int4 total = median_weigh(PASS_ON, x, y, precise, radius, outline, INT_MAX);
  int colour = (total.x * colour_share + UINT_MAX) >> 32;
  int alpha = (total.w * alpha_share + UINT_MAX) >> 32;
  int4 enough = max((int4)(colour, colour, colour, alpha), 1);
  int4 rank = precise ? INT_MIN : 0;
  for (uint bit = precise ? 1u << 31 : 128; bit != 0; bit >>= 1) {
    int4 below = median_weigh(PASS_ON, x, y, precise, radius, outline, rank + (int)(bit - 1));
    rank ^= (below < enough) & (int)bit;
  }
  float4 found = precise ? as_float4(median_ordered(rank)) : convert_float4(rank) / 255.0f;
  return total == 0 ? 0.0f : found;
}
