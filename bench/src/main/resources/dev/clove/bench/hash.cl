// Random bits from a counter: ten rounds of Philox 4x32, then MurmurHash3 of the four words.
uint absorb(uint state, uint word) {
  word = rotate(word * 0xcc9e2d51u, 15u) * 0x1b873593u;
  return rotate(state ^ word, 13u) * 5u + 0xe6546b64u;
}

kernel void hash(global uint *out, global const uint *keys, uint seed, int n) {
  int i = get_global_id(0);
  if (i >= n) return;
  uint a = keys[i], b = i, c = 0, d = 0;
  uint key0 = seed, key1 = ~seed;
  for (int pass = 0; pass < 10; pass++) {
    uint high0 = mul_hi(0xd2511f53u, a), low0 = 0xd2511f53u * a;
    uint high1 = mul_hi(0xcd9e8d57u, c), low1 = 0xcd9e8d57u * c;
    a = high1 ^ b ^ key0;
    b = low1;
    c = high0 ^ d ^ key1;
    d = low0;
    key0 += 0x9e3779b9u;
    key1 += 0xbb67ae85u;
  }
  uint h = absorb(absorb(absorb(absorb(seed, a), b), c), d) ^ 16u;
  h = (h ^ (h >> 16)) * 0x85ebca6bu;
  h = (h ^ (h >> 13)) * 0xc2b2ae35u;
  out[i] = h ^ (h >> 16);
}
