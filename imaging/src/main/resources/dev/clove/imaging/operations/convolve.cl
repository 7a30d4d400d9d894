#if RUN_STRIDE > 1
#define CONVOLVE_PHASES RUN_ROLLED
#else
#define CONVOLVE_PHASES
#endif

// Weighs the pixels from -RUN_RADIUS to RUN_RADIUS. A pixel that is read counts for every sum of the
// run, with weights that lie RUN_STRIDE apart, so only the sums stay in registers. The first and
// last reads lie outside some windows. There are at least RUN_BLOCK - RUN_STRIDE weights.
kernel void convolve(PASS, global const float *weights) {
  RUN_BEGIN;
  float4 sums[RUN_LENGTH];
  float recent[RUN_LENGTH];
  for (int n = 0; n < RUN_LENGTH; n++) sums[n] = 0.0f, recent[n] = 0.0f;
  CONVOLVE_PHASES for (int first = 0; first < RUN_STRIDE; first++) {
    int tap = first;
#define CONVOLVE_STEP(from, to, weight)                                 \
  {                                                                     \
    for (int n = RUN_LENGTH - 1; n > 0; n--) recent[n] = recent[n - 1]; \
    recent[0] = weight;                                                 \
    float4 pixel = RUN_READ(tap - RUN_RADIUS);                          \
    for (int n = 0; n < RUN_LENGTH; n++)                                \
      if (n >= from && n <= to) sums[n] += recent[n] * pixel;           \
    tap += RUN_STRIDE;                                                  \
  }
    for (int i = 0; i < RUN_LENGTH - 1; i++) CONVOLVE_STEP(0, i, weights[tap])
    RUN_ROLLED while (tap <= 2 * RUN_RADIUS) CONVOLVE_STEP(0, RUN_LENGTH, weights[tap])
    for (int i = 1; i < RUN_LENGTH; i++) CONVOLVE_STEP(i, RUN_LENGTH, 0.0f)
  }
  // Shifting the sums lets this loop stay one, with a single copy of the steps fused into it.
  RUN_ROLLED for (int n = 0; n < RUN_LENGTH; n++) {
    RUN_WRITE(n * RUN_STRIDE, sums[0]);
    for (int i = 1; i < RUN_LENGTH; i++) sums[i - 1] = sums[i];
  }
}
