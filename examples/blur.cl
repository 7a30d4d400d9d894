// A Gaussian blur, with one work-item for each pixel of the picture.
//
//   ./clove run examples/blur.cl --global 320,240 in=examples/julia.png out=zeros:240,320 sigma=2 --save out=blurred.png

kernel void blur(global const float4 *in, global float4 *out, float sigma) {
  int x = get_global_id(0), y = get_global_id(1);
  int width = get_global_size(0), height = get_global_size(1);
  int radius = (int)ceil(3 * sigma);

  float4 sum = 0;
  float total = 0;
  for (int dy = -radius; dy <= radius; dy++) {
    for (int dx = -radius; dx <= radius; dx++) {
      float weight = radius == 0 ? 1 : exp(-(dx * dx + dy * dy) / (2 * sigma * sigma));
      float4 pixel = in[clamp(y + dy, 0, height - 1) * width + clamp(x + dx, 0, width - 1)];
      // A colour counts as much as it is opaque, or transparent pixels would tint their neighbours.
      sum += weight * (float4)(pixel.xyz * pixel.w, pixel.w);
      total += weight;
    }
  }
  out[y * width + x] = sum.w > 0 ? (float4)(sum.xyz / sum.w, sum.w / total) : (float4)(0);
}
