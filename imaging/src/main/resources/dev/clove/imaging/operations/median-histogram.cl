// Adds a pixel of 8-bit levels to the four histograms, or takes it out. Gives its colour's weight.
int median_count(int *bins, float4 pixel, int sign) {
  int4 level = convert_int4(pixel);
  int weight = sign * level.w;
  bins[level.x] += weight;
  bins[256 + level.y] += weight;
  bins[512 + level.z] += weight;
  bins[768 + level.w] += sign;
  return weight;
}

// The least level at or below which lies a share of the total.
float median_level(const int *bins, int total, long share) {
  int enough = max((int)((total * share + UINT_MAX) >> 32), 1), below = 0, level = 0;
  for (int i = 0; i < 255; i++) {
    below += bins[i];
    level += below < enough;
  }
  return total == 0 ? 0.0f : level / 255.0f;
}

// After Huang: a work-item moves its histograms down a run of rows, and counts only the pixels
// that enter and leave.
kernel void median_histogram(PASS, int run, int radius, global const int *outline,
                             long colour_share, long alpha_share) {
  int x = LEFT + (int)get_global_id(0), first = TOP + (int)get_global_id(1) * run;
  int bins[1024], weight = 0, count = 0;
  for (int i = 0; i < 1024; i++) bins[i] = 0;
  for (int i = -radius; i <= radius; i++) {
    int reach = outline[i + radius];
    count += 2 * reach + 1;
    for (int j = -reach; j < reach; j++) weight += median_count(bins, READ(x + i, first + j), 1);
  }
  for (int y = first; y < min(first + run, BOTTOM); y++) {
    for (int i = -radius; i <= radius; i++)
      weight += median_count(bins, READ(x + i, y + outline[i + radius]), 1);
    float4 found = (float4)(median_level(bins, weight, colour_share),
                            median_level(bins + 256, weight, colour_share),
                            median_level(bins + 512, weight, colour_share),
                            median_level(bins + 768, count, alpha_share));
    WRITE(x, y, found);
    for (int i = -radius; i <= radius; i++)
      weight += median_count(bins, READ(x + i, y - outline[i + radius]), -1);
  }
}
