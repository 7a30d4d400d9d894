package dev.clove.icd;

import static dev.clove.icd.Refusal.require;

/** Rows of bytes in memory: where the first starts, and how far apart rows and slices are. */
record Box(long address, long rowPitch, long slicePitch) {
  /** A number of slices, each of a number of rows, each of a number of bytes, which may be 0. */
  record Extent(long bytes, long rows, long slices) {
    Extent {
      require(bytes >= 0 && rows > 0 && slices > 0, Cl.INVALID_VALUE);
    }

    static Extent row(long bytes) {
      return new Extent(bytes, 1, 1);
    }
  }

  static Box row(long address) {
    return new Box(address, 0, 0);
  }

  /** {@code a * b + c}, which the host's sizes must not make negative or overflow. */
  static long multiplyAdd(long a, long b, long c) {
    require((a | b | c) >= 0 && (b == 0 || a <= (Long.MAX_VALUE - c) / b), Cl.INVALID_VALUE);
    return a * b + c;
  }

  /** The rows that start at this byte, row and slice. */
  Box from(long x, long y, long z) {
    long start = multiplyAdd(z, slicePitch, multiplyAdd(y, rowPitch, multiplyAdd(x, 1, address)));
    return new Box(start, rowPitch, slicePitch);
  }

  /** The address after the extent's last byte. */
  long end(Extent extent) {
    return from(extent.bytes(), extent.rows() - 1, extent.slices() - 1).address();
  }

  private long row(long y, long z) {
    return address + y * rowPitch + z * slicePitch;
  }

  private boolean isDense(Extent extent) {
    return end(extent) - address == extent.bytes() * extent.rows() * extent.slices();
  }

  void copyTo(Box target, Extent extent) {
    if (isDense(extent) && target.isDense(extent)) {
      Native.copy(address, target.address, end(extent) - address);
      return;
    }
    for (long z = 0; z < extent.slices(); z++) {
      for (long y = 0; y < extent.rows(); y++) {
        Native.copy(row(y, z), target.row(y, z), extent.bytes());
      }
    }
  }

  /** Repeats a pattern whose length divides a row's. */
  void fill(byte[] pattern, Extent extent) {
    if (extent.bytes() == 0) {
      return;
    }
    Native.put(address, pattern);
    // The part that is copied stops doubling while it still fits in the cache.
    long part = pattern.length;
    for (long done = part; done < extent.bytes(); ) {
      long bytes = Math.min(part, extent.bytes() - done);
      Native.copy(address, address + done, bytes);
      done += bytes;
      part = done <= 1 << 16 ? done : part;
    }
    for (long z = 0; z < extent.slices(); z++) {
      for (long y = 0; y < extent.rows(); y++) {
        Native.copy(address, row(y, z), extent.bytes());
      }
    }
  }

  /** Whether they share a byte. Each one's rows are in rising order, so they can be merged. */
  boolean overlaps(Box other, Extent extent) {
    if (end(extent) <= other.address || other.end(extent) <= address) {
      return false;
    }
    long rows = extent.rows();
    long mine = 0;
    long theirs = 0;
    while (Math.max(mine, theirs) < rows * extent.slices()) {
      long gap = row(mine % rows, mine / rows) - other.row(theirs % rows, theirs / rows);
      if (Math.abs(gap) < extent.bytes()) {
        return true;
      } else if (gap < 0) {
        mine++;
      } else {
        theirs++;
      }
    }
    return false;
  }
}
