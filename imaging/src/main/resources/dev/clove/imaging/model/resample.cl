enum { RESAMPLE_NEAREST, RESAMPLE_LINEAR, RESAMPLE_CUBIC, RESAMPLE_SPLINE };

// The arguments for one axis of the input. Positions have 32 binary places, and pixel i covers
// those from i to i + 1. Step counts the input's pixels for each of the result's. With shrinks, it
// is above 1. With fades, there is also nothing before start and from end on.
#define RESAMPLE_AXIS(a)                                                                       \
  long a##_per_column, long a##_per_row, long a##_origin, float a##_step, float a##_reach, \
      int a##_shrinks, int a##_fades, int a##_start, int a##_end

#define RESAMPLE_TAPS(a, position) \
  resample_taps(position, sampler, a##_step, a##_reach, a##_shrinks, a##_fades, a##_start, a##_end)

// The pixels of one axis that count for a sample.
typedef struct {
  int first, count;
  float offset;  // of the first one's centre from the sample
  float step;
  int sampler, shrinks, fades;
  int start, end;  // of the input, counted from the first
} ResampleTaps;

ResampleTaps resample_taps(long position, int sampler, float step, float reach, int shrinks, int fades,
                           int start, int end) {
  float fraction = (int)((uint)position >> 8) * 0x1p-24f;
  float skipped = floor(fraction + 0.5f - reach);
  int first = (int)(position >> 32) + (int)skipped;
  int count = shrinks ? (int)ceil(2.0f * reach) : sampler == RESAMPLE_LINEAR ? 2 : 4;
  return (ResampleTaps){first, count, skipped + 0.5f - fraction, step, sampler, shrinks, fades,
                        start - first, end - first};
}

// A tent, Mitchell and Netravali's cubic with B = 1/2 and C = 1/4, or the cubic B-spline.
float resample_curve(int sampler, float distance) {
  float t = fabs(distance);
  if (sampler == RESAMPLE_LINEAR) return t < 1.0f ? 1.0f - t : 0.0f;
  float inner = (t - 1.75f) * t * t + 5.0f / 6.0f;
  float outer = (t - 2.0f) * (t - 2.0f) * (5.0f / 12.0f - t * (1.0f / 3.0f));
  if (sampler == RESAMPLE_SPLINE) {
    inner = (0.5f * t - 1.0f) * t * t + 2.0f / 3.0f;
    outer = (2.0f - t) * (2.0f - t) * (2.0f - t) * (1.0f / 6.0f);
  }
  return t < 1.0f ? inner : t < 2.0f ? outer : 0.0f;
}

// Halving takes the mean of two interpolations a pixel apart, which cancels the finest stripes.
// Milder shrinking draws the two together, and stronger shrinking widens them.
float resample_weight(ResampleTaps taps, int i) {
  if (!taps.shrinks) return resample_curve(taps.sampler, taps.offset + i);
  if (taps.sampler == RESAMPLE_SPLINE)
    return resample_curve(taps.sampler, (taps.offset + i) * (1.0f / taps.step));
  float distance = taps.offset + i, narrowing = 1.0f / fmax(1.0f, taps.step - 1.0f);
  float spread = fmin(taps.step - 1.0f, 0.5f);
  return resample_curve(taps.sampler, (distance - spread) * narrowing) +
         resample_curve(taps.sampler, (distance + spread) * narrowing);
}

// How much of the result's pixel the input covers, by samples about an input pixel apart.
float resample_coverage(ResampleTaps taps) {
  int samples = (int)(taps.step + 1e-4f);
  float covered = 0.0f;
  for (int n = 0; n < samples; n++) {
    float centre = ((n + 0.5f) / samples - 0.5f) * taps.step - taps.offset;
    int nearest = (int)floor(centre);
    for (int i = nearest - 1; i <= nearest + 2; i++)
      covered += i >= taps.start && i < taps.end ? resample_curve(taps.sampler, i - centre) : 0.0f;
  }
  return covered / samples;
}

// What makes the weights add up to 1. A wide filter would also fade pixels that lie wholly inside
// the input, so near an edge they add up to the coverage instead.
float resample_gain(ResampleTaps taps, float total) {
  if (!taps.shrinks) return 1.0f;
  if (taps.fades && (taps.start > 0 || taps.end < taps.count)) {
    float inside = 0.0f;
    for (int i = 0; i < taps.count; i++)
      inside += i >= taps.start && i < taps.end ? resample_weight(taps, i) : 0.0f;
    if (inside > 0.02f * total) return resample_coverage(taps) / inside;
  }
  return 1.0f / total;
}

float4 resample_line(PASS, ResampleTaps taps, int down, int other) {
  float4 sum = 0.0f;
  float total = 0.0f;
  for (int i = 0; i < taps.count; i++) {
    float weight = resample_weight(taps, i);
    sum += weight * (down ? READ(other, taps.first + i) : READ(taps.first + i, other));
    total += weight;
  }
  return sum * resample_gain(taps, total);
}

float4 resample_across(PASS, int x, int y, int sampler, RESAMPLE_AXIS(u)) {
  return resample_line(PASS_ON, RESAMPLE_TAPS(u, u_per_column * x + u_origin), 0, y);
}

#ifdef RESAMPLE_ROWS
// The same for a processor. A work-item takes one channel of several rows, which share the weights.
// A kernel's arguments are never constants, so macros stand in for those that fold branches.
kernel void resample_columns(PASS, int sampler, RESAMPLE_AXIS(u)) {
  sampler = RESAMPLE_SAMPLER, u_shrinks = RESAMPLE_SHRINKS, u_fades = RESAMPLE_FADES;
  // The range has one dimension, so that a pixel's channels are the only lanes on offer.
  int channel = get_global_id(0) % 4, column = get_global_id(0) / 4;
  int band = column / (RIGHT - LEFT), x = LEFT + column - band * (RIGHT - LEFT);
  ResampleTaps taps = RESAMPLE_TAPS(u, u_per_column * x + u_origin);
  int top = TOP + RESAMPLE_ROWS * band, bottom = min(top + RESAMPLE_ROWS, BOTTOM);
  float total = 0.0f;
  for (int i = 0; i < taps.count; i++) total += resample_weight(taps, i);
  float gain = resample_gain(taps, total);
  for (; top < bottom; top += 8) {
    float sums[8] = {0.0f};
    for (int i = 0; i < taps.count; i++) {
      float weight = resample_weight(taps, i);
      for (int n = 0; n < 8; n++)
        sums[n] += weight * READ_CHANNEL(taps.first + i, min(top + n, bottom - 1), channel);
    }
    for (int n = 0; n < 8; n++) WRITE_CHANNEL(x, min(top + n, bottom - 1), channel, sums[n] * gain);
  }
}
#endif

float4 resample_down(PASS, int x, int y, int sampler, RESAMPLE_AXIS(v)) {
  return resample_line(PASS_ON, RESAMPLE_TAPS(v, v_per_row * y + v_origin), 1, x);
}

float4 resample_area(PASS, int x, int y, int sampler, RESAMPLE_AXIS(u), RESAMPLE_AXIS(v)) {
  ResampleTaps columns = RESAMPLE_TAPS(u, u_per_column * x + u_per_row * y + u_origin);
  ResampleTaps rows = RESAMPLE_TAPS(v, v_per_column * x + v_per_row * y + v_origin);
  float4 sum = 0.0f;
  float total = 0.0f;
  for (int j = 0; j < rows.count; j++) {
    float weight = resample_weight(rows, j);
    sum += weight * resample_line(PASS_ON, columns, 0, rows.first + j);
    total += weight;
  }
  return sum * resample_gain(rows, total);
}

// A sample on the border of two pixels takes the later one, however its position was rounded.
float4 resample_nearest(PASS, int x, int y, int sampler, RESAMPLE_AXIS(u), RESAMPLE_AXIS(v)) {
  return READ((int)((u_per_column * x + u_per_row * y + u_origin + 0x8000) >> 32),
              (int)((v_per_column * x + v_per_row * y + v_origin + 0x8000) >> 32));
}
