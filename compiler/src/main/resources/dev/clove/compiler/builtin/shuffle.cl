// Shuffles, as trees of selections by one bit of the mask at a time. A constant mask folds them.

R shuffle(T x, RU mask) {
  return N == 2 ? ((mask & 1) != 0 ? (R)x.y : (R)x.x) : shuffle2(x.lo, x.hi, mask);
}

R shuffle2(T x, T y, RU mask) {
  return (mask & N) != 0 ? shuffle(y, mask) : shuffle(x, mask);
}
