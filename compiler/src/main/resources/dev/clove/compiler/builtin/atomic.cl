// The atomic functions that are other ones in disguise.

T atomic_sub(volatile __space T *p, T value) {
  return atomic_add(p, -value);
}

T atomic_inc(volatile __space T *p) {
  return atomic_add(p, (T)1);
}

T atomic_dec(volatile __space T *p) {
  return atomic_add(p, (T)-1);
}

T atomic_xchg(volatile __space T *p, T value) {
  return as_float(atomic_xchg((volatile __space int *)p, as_int(value)));
}
