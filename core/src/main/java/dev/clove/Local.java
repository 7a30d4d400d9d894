package dev.clove;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The argument for a pointer to local memory: how much of it each work-group gets. */
public final class Local {
  private final long amount;
  private final boolean inBytes;

  private Local(long amount, boolean inBytes) {
    if (amount <= 0) {
      throw new IllegalArgumentException("local memory needs a positive size, not " + amount);
    }
    this.amount = amount;
    this.inBytes = inBytes;
  }

  /** Room for this many elements of the pointer's type. */
  public static Local of(long elements) {
    return new Local(elements, false);
  }

  /** This many bytes. */
  public static Local ofBytes(long bytes) {
    return new Local(bytes, true);
  }

  /** The size behind a pointer to {@code element}, or {@link Long#MAX_VALUE} if it is greater. */
  long bytes(DataType element) {
    long unit = inBytes ? 1 : Math.max(1, element.bytes());
    return amount > Long.MAX_VALUE / unit ? Long.MAX_VALUE : amount * unit;
  }

  /** Whether the size is in elements, so that it depends on the pointer's type. */
  boolean countsElements() {
    return !inBytes;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Local local && amount == local.amount && inBytes == local.inBytes;
  }

  @Override
  public int hashCode() {
    return Objects.hash(amount, inBytes);
  }

  @Override
  public String toString() {
    return "local memory of " + amount + (inBytes ? " bytes" : " elements");
  }
}
