// A Julia set: each work-item loops for as long as its own pixel needs. This makes julia.png:
//
//   ./clove run examples/julia.cl --global 320,240 out=zeros:240,320 c=-0.8,0.156 --save out=julia.png

#ifndef STEPS
#define STEPS 300
#endif

kernel void julia(global float4 *out, float2 c) {
  int x = get_global_id(0), y = get_global_id(1);
  int width = get_global_size(0), height = get_global_size(1);
  float2 z = (float2)(x + 0.5f - 0.5f * width, 0.5f * height - y - 0.5f) * (3.2f / width);

  int steps = 0;
  while (steps < STEPS && z.x * z.x + z.y * z.y < 256) {
    z = (float2)(z.x * z.x - z.y * z.y, 2 * z.x * z.y) + c;
    steps++;
  }

  float3 colour = 0;
  if (steps < STEPS) {
    // How far the last step overshot gives a fraction, so that no bands show.
    float t = fmax(steps + 3 - log2(log2(z.x * z.x + z.y * z.y)), 0.0f) / STEPS;
    colour = (float3)(2.2f * t, 1.6f * t * t + 0.35f * t, 0.35f * sqrt(t) * (1 - t));
  }
  out[y * width + x] = (float4)(colour, 1);
}
