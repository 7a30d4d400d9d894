// Changes the saturation of a layer, and lays it over another. Alpha is straight.
kernel void composite(global float4 *out, global const float4 *below, global const float4 *above,
                      float saturation, float opacity) {
  int i = get_global_id(0);
  float4 back = below[i], front = above[i];
  float grey = dot(front.xyz, (float3)(0.2126f, 0.7152f, 0.0722f));
  front.xyz = grey + saturation * (front.xyz - grey);
  front.w *= opacity;
  float alpha = front.w + back.w * (1.0f - front.w);
  float4 result = (float4)(0.0f);
  if (alpha > 0.0f) {
    result = (front * front.w + back * back.w * (1.0f - front.w)) / alpha;
    result.w = alpha;
  }
  out[i] = clamp(result, 0.0f, 1.0f);
}
