package dev.clove.check;

/** A pointer is a word: the middle of its object's zone, plus a signed offset in bytes. */
final class Pointers {
  private static final int ZONE_BITS = 44;

  /** The greatest offset. A pointer that goes further stops here, so it keeps its object. */
  static final long REACH = (1L << (ZONE_BITS - 1)) - 1;

  private Pointers() {}

  static long to(int object) {
    return (long) object << ZONE_BITS;
  }

  static int object(long pointer) {
    return (int) ((pointer - offset(pointer)) >>> ZONE_BITS);
  }

  static long offset(long pointer) {
    return pointer << -ZONE_BITS >> -ZONE_BITS;
  }

  static long add(long pointer, long bytes) {
    long offset = offset(pointer);
    return pointer + Math.min(Math.max(bytes, -REACH - offset), REACH - offset);
  }
}
