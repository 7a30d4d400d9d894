// A work-item's run of pixels along an axis: see Runs. Blocks start at multiples of their size.
// RUN_BEGIN comes first in the kernel. RUN_READ and RUN_WRITE take distances from the run's start,
// and do no harm where a block sticks out of the region.
#define RUN_BLOCK (RUN_LENGTH * RUN_STRIDE)
#define RUN_START(edge, item) \
  ((floor_div(edge, RUN_BLOCK) + (int)((item) / RUN_STRIDE)) * RUN_BLOCK + (int)((item) % RUN_STRIDE))

#if RUN_DOWN
#define RUN_BEGIN                                                                          \
  int column = LEFT + (int)get_global_id(0), row = RUN_START(TOP, (uint)get_global_id(1)); \
  if (column >= RIGHT || row >= BOTTOM) return
#define RUN_READ(distance) \
  READ(column, clamp(row + (distance), TOP - RUN_RADIUS, BOTTOM + RUN_RADIUS - 1))
#define RUN_WRITE(distance, pixel) \
  if (row + (distance) >= TOP && row + (distance) < BOTTOM) WRITE(column, row + (distance), pixel)
#else
#define RUN_BEGIN                                                                          \
  int column = RUN_START(LEFT, (uint)get_global_id(0)), row = TOP + (int)get_global_id(1); \
  if (column >= RIGHT || row >= BOTTOM) return
#define RUN_READ(distance) READ(column + (distance), row)
#define RUN_WRITE(distance, pixel)                                \
  if (column + (distance) >= LEFT && column + (distance) < RIGHT) \
  WRITE(column + (distance), row, pixel)
#endif

