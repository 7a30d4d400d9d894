float4 solid_color(int x, int y, float4 value) { return value; }
