// The pull of every body on every other, a tile of bodies at a time. A body's w is its mass.
kernel void gravity(global float4 *accelerations, global const float4 *bodies, local float4 *tile,
                    float softening, int n) {
  int id = get_local_id(0), size = get_local_size(0);
  float4 self = bodies[get_global_id(0)];
  float3 sum = (float3)(0.0f);
  for (int start = 0; start < n; start += size) {
    tile[id] = bodies[start + id];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int j = 0; j < size; j++) {
      float4 other = tile[j];
      float3 d = other.xyz - self.xyz;
      float inverse = rsqrt(d.x * d.x + d.y * d.y + d.z * d.z + softening);
      sum += d * (other.w * inverse * inverse * inverse);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  accelerations[get_global_id(0)] = (float4)(sum, 0.0f);
}
