package dev.clove.cpu.classify;

import java.util.Arrays;
import java.util.function.IntToLongFunction;
import java.util.function.LongUnaryOperator;

/** A constant for each lane: how far its value lies from the first lane's. */
public final class Offsets {
  private final long[] values;
  private final long min;
  private final long max;

  private Offsets(long[] values) {
    this.values = values;
    long least = 0;
    long greatest = 0;
    for (long value : values) {
      least = Math.min(least, value);
      greatest = Math.max(greatest, value);
    }
    min = least;
    max = greatest;
  }

  public static Offsets of(int lanes, IntToLongFunction offset) {
    long[] values = new long[lanes];
    Arrays.setAll(values, offset);
    return new Offsets(values);
  }

  public long get(int lane) {
    return values[lane];
  }

  public int lanes() {
    return values.length;
  }

  public long min() {
    return min;
  }

  public long max() {
    return max;
  }

  public boolean isZero() {
    return min == 0 && max == 0;
  }

  /** How many bits the greatest offset has. */
  public int bits() {
    return Long.SIZE - Long.numberOfLeadingZeros(max);
  }

  /** Whether the lanes are evenly spaced, by {@code get(1)}. */
  public boolean isStrided() {
    return equals(of(lanes(), lane -> lane * values[1]));
  }

  /** Whether the offsets and their differences are far from overflowing 32 bits. */
  boolean isModest() {
    return min > -(1 << 28) && max < 1 << 28;
  }

  Offsets map(LongUnaryOperator change) {
    return of(lanes(), lane -> change.applyAsLong(values[lane]));
  }

  Offsets plus(Offsets other, long factor) {
    return of(lanes(), lane -> values[lane] + factor * other.values[lane]);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Offsets offsets && Arrays.equals(values, offsets.values);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(values);
  }

  @Override
  public String toString() {
    return Arrays.toString(values);
  }
}
