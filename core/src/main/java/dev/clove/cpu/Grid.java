package dev.clove.cpu;

import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The work-items of a launch. Past {@code dimensions} a size is 1 and an offset 0.
 *
 * @param local divides {@code global}; null leaves the choice to the device
 */
public record Grid(int dimensions, Triple global, @Nullable Triple local, Triple offset) {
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
