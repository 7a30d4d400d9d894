// What has been joined so far is never NaN, so on a processor one comparison does the work of fmax.
float4 box_greater(float4 so_far, float4 next) {
  return RUN_GPU ? fmax(so_far, next) : next > so_far ? next : so_far;
}

float4 box_lesser(float4 so_far, float4 next) {
  return RUN_GPU ? fmin(so_far, next) : next < so_far ? next : so_far;
}

#if defined BOX_MAXIMUM
#define BOX_JOIN(a, b) box_greater(a, b)
#define BOX_NOTHING -INFINITY
#elif defined BOX_MINIMUM
#define BOX_JOIN(a, b) box_lesser(a, b)
#define BOX_NOTHING INFINITY
#else
#define BOX_JOIN(a, b) ((a) + (b))
#define BOX_NOTHING 0.0f
#endif

#define BOX_WINDOW (2 * RUN_RADIUS + 1)

// A short run is quicker with its tails in registers on a processor too.
#if RUN_LENGTH > 4
#define BOX_ROLLED RUN_ROLLED
#else
#define BOX_ROLLED
#endif

// After van Herk, and Gil and Werman. All windows of a run meet at one place. Each is a tail that
// ends there and a head that starts there, and both grow by RUN_STRIDE pixels from their
// neighbour's. Nothing is ever subtracted, so one huge value spoils no sum beyond its windows.
kernel void box(PASS) {
  RUN_BEGIN;
  float4 tails[RUN_LENGTH];
  float4 tail = BOX_NOTHING;
  BOX_ROLLED for (int n = RUN_LENGTH - 1; n >= 0; n--) {
    for (int i = 0; i < RUN_STRIDE; i++)
      tail = BOX_JOIN(tail, RUN_READ(n * RUN_STRIDE + i - RUN_RADIUS));
    tails[n] = tail;
  }
  float4 head = BOX_NOTHING;
  for (int i = RUN_BLOCK; i < BOX_WINDOW; i++) head = BOX_JOIN(head, RUN_READ(i - RUN_RADIUS));
  BOX_ROLLED for (int n = 0; n < RUN_LENGTH; n++) {
    if (n > 0)
      for (int i = 0; i < RUN_STRIDE; i++)
        head = BOX_JOIN(head, RUN_READ(n * RUN_STRIDE - i + RUN_RADIUS));
    float4 whole = BOX_JOIN(tails[n], head);
#ifdef BOX_MEAN
    whole /= (float)BOX_WINDOW;
#endif
    RUN_WRITE(n * RUN_STRIDE, whole);
  }
}
