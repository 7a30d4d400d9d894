package dev.clove.cpu;

import java.util.List;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The work-items of a launch. Past {@code dimensions} a size is 1 and an offset 0.
 *
 * @param local divides {@code global}; null leaves the choice to the device
 */
public record Grid(int dimensions, Triple global, @Nullable Triple local, Triple offset) {
  /** The largest local size that is chosen, for each number of dimensions. */
  static final List<Triple> LARGEST_LOCAL =
      List.of(new Triple(256, 1, 1), new Triple(16, 16, 1), new Triple(16, 4, 4));

  /** The local size: the caller's, or else the one that the kernel requires, or else a choice. */
  public Triple localOr(List<Integer> required) {
    if (local != null) {
      return local;
    }
    if (!required.isEmpty()) {
      return new Triple(required.get(0), required.get(1), required.get(2));
    }
    Triple largest = LARGEST_LOCAL.get(dimensions - 1);
    return new Triple(
        divisor(global.x(), largest.x()),
        divisor(global.y(), largest.y()),
        divisor(global.z(), largest.z()));
  }

  private static long divisor(long size, long largest) {
    long divisor = largest;
    while (size % divisor != 0) {
      divisor--;
    }
    return divisor;
  }

  /** One number for each dimension. */
  public record Triple(long x, long y, long z) {
    public static final Triple ONES = new Triple(1, 1, 1);

    Triple map(LongUnaryOperator change) {
      return new Triple(change.applyAsLong(x), change.applyAsLong(y), change.applyAsLong(z));
    }

    public long get(int dimension) {
      return dimension == 0 ? x : dimension == 1 ? y : z;
    }

    public long product() {
      return x * y * z;
    }
  }
}
