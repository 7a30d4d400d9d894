// A colour matrix on pixels of four bytes.
kernel void sepia(global uchar4 *out, global const uchar4 *in, float strength, int n) {
  int i = get_global_id(0);
  if (i >= n) return;
  float4 pixel = convert_float4(in[i]);
  float4 toned = (float4)(0.393f * pixel.x + 0.769f * pixel.y + 0.189f * pixel.z,
                          0.349f * pixel.x + 0.686f * pixel.y + 0.168f * pixel.z,
                          0.272f * pixel.x + 0.534f * pixel.y + 0.131f * pixel.z,
                          pixel.w);
  out[i] = convert_uchar4_sat_rte(mix(pixel, toned, strength));
}
