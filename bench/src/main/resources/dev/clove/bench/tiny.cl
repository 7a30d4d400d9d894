// Next to no work. Each element counts the launches.
kernel void tiny(global int *counts, int step) {
  counts[get_global_id(0)] += step;
}
