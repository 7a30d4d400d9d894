package dev.clove;

import java.util.Arrays;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The work-items of a launch, in one, two or three dimensions. A range is immutable. */
public final class Range {
  private final long[] global;
  private final long @Nullable [] local;
  private final long[] offset;

  private Range(long[] global, long @Nullable [] local, long[] offset) {
    this.global = global;
    this.local = local;
    this.offset = offset;
  }

  /** A range of this global size, with no offset, in work-groups of the device's choosing. */
  public static Range of(long... globalSize) {
    long[] global = globalSize.clone();
    if (global.length < 1 || global.length > 3) {
      throw new IllegalArgumentException("a range has 1, 2 or 3 dimensions, not " + global.length);
    }
    long items = 1;
    for (long size : global) {
      if (size <= 0) {
        throw new IllegalArgumentException("the global size must be positive: " + text(global));
      }
      if (items > Long.MAX_VALUE / size) {
        throw new IllegalArgumentException("the global size is too large: " + text(global));
      }
      items *= size;
    }
    return new Range(global, null, new long[global.length]);
  }

  /** This range in work-groups of the given size, which must divide the global size. */
  public Range withLocal(long... localSize) {
    long[] sizes = sameDimensions("local size", localSize);
    for (int dimension = 0; dimension < sizes.length; dimension++) {
      if (sizes[dimension] <= 0) {
        throw new IllegalArgumentException("the local size must be positive: " + text(sizes));
      }
      if (global[dimension] % sizes[dimension] != 0) {
        throw new IllegalArgumentException(
            "the local size " + text(sizes) + " does not divide the global size " + text(global));
      }
    }
    return new Range(global, sizes, offset);
  }

  /** This range with ids that start at the given offset. A negative one wraps, as size_t does. */
  public Range withOffset(long... globalOffset) {
    return new Range(global, local, sameDimensions("offset", globalOffset));
  }

  private long[] sameDimensions(String what, long[] values) {
    if (values.length != global.length) {
      throw new IllegalArgumentException(
          "the %s (%s) and the global size (%s) differ in their number of dimensions"
              .formatted(what, text(values), text(global)));
    }
    return values.clone();
  }

  /** The number of dimensions. */
  public int dimensions() {
    return global.length;
  }

  /** The number of work-items along a dimension: 1 past the last. */
  public long global(int dimension) {
    return dimension < global.length ? global[dimension] : 1;
  }

  /** The size of a work-group along a dimension, 1 past the last, if one was given. */
  public OptionalLong local(int dimension) {
    return local == null
        ? OptionalLong.empty()
        : OptionalLong.of(dimension < local.length ? local[dimension] : 1);
  }

  /** The first id along a dimension: 0 past the last. */
  public long offset(int dimension) {
    return dimension < offset.length ? offset[dimension] : 0;
  }

  static String text(long... sizes) {
    return Arrays.stream(sizes).mapToObj(Long::toString).collect(Collectors.joining("x"));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Range range
        && Arrays.equals(global, range.global)
        && Arrays.equals(local, range.local)
        && Arrays.equals(offset, range.offset);
  }

  @Override
  public int hashCode() {
    return Objects.hash(Arrays.hashCode(global), Arrays.hashCode(local), Arrays.hashCode(offset));
  }

  @Override
  public String toString() {
    return text(global)
        + (local == null ? "" : " in groups of " + text(local))
        + (Arrays.stream(offset).allMatch(id -> id == 0) ? "" : " from " + Arrays.toString(offset));
  }
}
