// The K sites nearest to each point, kept in order in private arrays.
#define K 8
kernel void nearest(global int *out, global const float2 *points, global const float2 *sites, int count, int n) {
  int i = get_global_id(0);
  if (i >= n) return;
  float distances[K];
  int found[K];
  for (int k = 0; k < K; k++) {
    distances[k] = FLT_MAX;
    found[k] = -1;
  }
  float2 point = points[i];
  for (int site = 0; site < count; site++) {
    float2 d = sites[site] - point;
    float squared = d.x * d.x + d.y * d.y;
    if (squared < distances[K - 1]) {
      int k = K - 1;
      while (k > 0 && distances[k - 1] > squared) {
        distances[k] = distances[k - 1];
        found[k] = found[k - 1];
        k--;
      }
      distances[k] = squared;
      found[k] = site;
    }
  }
  for (int k = 0; k < K; k++) out[i * K + k] = found[k];
}
