// Weighs the pixels from -RUN_RADIUS to RUN_RADIUS. Weights that lie RUN_STRIDE apart meet the
// same pixels one place further along the run, so each costs one new read for the whole run.
kernel void convolve(PASS, global const float *weights) {
  RUN_BEGIN;
  float4 sums[RUN_LENGTH], pixels[RUN_LENGTH];
  for (int n = 0; n < RUN_LENGTH; n++) sums[n] = 0.0f;
  for (int first = 0; first < RUN_STRIDE && first <= 2 * RUN_RADIUS; first++) {
    for (int n = 1; n < RUN_LENGTH; n++)
      pixels[n] = RUN_READ(first - RUN_RADIUS + (n - 1) * RUN_STRIDE);
    for (int tap = first; tap <= 2 * RUN_RADIUS; tap += RUN_STRIDE) {
      for (int n = 1; n < RUN_LENGTH; n++) pixels[n - 1] = pixels[n];
      pixels[RUN_LENGTH - 1] = RUN_READ(tap - RUN_RADIUS + (RUN_LENGTH - 1) * RUN_STRIDE);
      for (int n = 0; n < RUN_LENGTH; n++) sums[n] += weights[tap] * pixels[n];
    }
  }
  for (int n = 0; n < RUN_LENGTH; n++) {
    RUN_WRITE(n * RUN_STRIDE, sums[n]);
  }
}
