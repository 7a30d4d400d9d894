// A work-item's run of pixels along an axis: see Runs. Blocks start at multiples of their size.
// RUN_BEGIN comes first in the kernel. RUN_READ and RUN_WRITE take distances from the run's start,
// and do no harm where a block sticks out of the region, which it can only do downwards and upwards.
#define RUN_BLOCK (RUN_LENGTH * RUN_STRIDE)
#define RUN_START(item) ((int)((item) / RUN_STRIDE) * RUN_BLOCK + (int)((item) % RUN_STRIDE))
#define RUN_GUARD if (RUN_GPU && (column >= RIGHT || row >= BOTTOM)) return

// Before a loop that is worth unrolling on a GPU. On a processor that would only delay the start.
#if RUN_GPU && RUN_RADIUS <= 64
#define RUN_ROLLED _Pragma("unroll")
#elif RUN_GPU
#define RUN_ROLLED
#else
#define RUN_ROLLED _Pragma("nounroll")
#endif

#if RUN_DOWN
#define RUN_BEGIN                                                                      \
  int column = RUN_GPU ? LEFT + (int)get_global_id(0) : BATCHED_COLUMN;                \
  int row = floor_div(TOP, RUN_BLOCK) * RUN_BLOCK + RUN_START((uint)get_global_id(1)); \
  RUN_GUARD
#define RUN_READ(distance) \
  READ(column, clamp(row + (distance), TOP - RUN_RADIUS, BOTTOM + RUN_RADIUS - 1))
#define RUN_WRITE(distance, pixel) \
  if (row + (distance) >= TOP && row + (distance) < BOTTOM) WRITE(column, row + (distance), pixel)
#else
#define RUN_BEGIN                                                                           \
  int column = LEFT + RUN_START((uint)get_global_id(0)), row = TOP + (int)get_global_id(1); \
  RUN_GUARD
#define RUN_READ(distance) READ(column + (distance), row)
#define RUN_WRITE(distance, pixel) WRITE(column + (distance), row, pixel)
#endif

