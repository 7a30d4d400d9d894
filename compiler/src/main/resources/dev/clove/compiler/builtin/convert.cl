// Conversions from T to R that saturate, or round other than a cast does.
#include "generic.cl"

// A cast from a real to 32 or 64 bits already saturates, and takes a NaN to 0.
R saturate(T x) {
  if (!IS_REAL(S)) {
    if (MAX_OF(S) > MAX_OF(D)) {
      x = min(x, (T)MAX_OF(D));
    }
    if (MIN_OF(S) < MIN_OF(D)) {
      x = max(x, (T)MIN_OF(D));
    }
    return (R)x;
  } else if (BITS(D) < 32) {
    return (R)clamp((intN)x, (int)MIN_OF(D), (int)MAX_OF(D));
  } else {
    return (R)x;
  }
}

T whole(T x) {
  return RTE ? rint(x) : RTP ? ceil(x) : RTN ? floor(x) : x;
}

R round_to_integer(T x) {
  return (R)whole(x);
}

R round_and_saturate(T x) {
  return saturate(whole(x));
}

// Rounds to the nearest, and steps to the neighbour if that went the wrong way. The nearest is
// compared as a T, which holds it exactly unless it is one more than T's largest value.
R round_to_real(T x) {
  R nearest = (R)x;
  if (IS_REAL(S) ? BITS(S) <= BITS(D) : BITS(S) < BITS(D)) {
    return nearest;
  } else {
    T back = (T)nearest;
    // What to add to the bits to move down, or up, where the nearest is on the other side.
    RI down = x < 0 ? (RI)1 : (RI)-1;
    RI step_down = back > x ? down : (RI)0;
    RI step_up = back < x ? -down : (RI)0;
    if (!IS_REAL(S)) {
      step_down = nearest == 2 * (D)(MAX_OF(S) / 2 + 1) ? (RI)-1 : step_down;
    }
    RI step = RTP ? step_up : RTN ? step_down : x < 0 ? step_up : step_down;
    return AS(R, AS(RI, nearest) + step);
  }
}
