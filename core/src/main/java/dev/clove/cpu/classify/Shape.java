package dev.clove.cpu.classify;

/** How a value differs between the active lanes of a batch. */
public sealed interface Shape {
  /** The same in every lane, so it stays scalar. */
  record Uniform() implements Shape {}

  /**
   * An I32 or I64 that is {@code base + offsets[lane]}, where the base is a scalar and some offset
   * is not zero.
   *
   * @param alignment how many low bits of the base are zero
   */
  record Linear(Offsets offsets, int alignment) implements Shape {
    public boolean startsAtZero() {
      return alignment >= Long.SIZE;
    }

    /** Whether adding the offsets only sets low bits that are zero in the base. */
    boolean carriesNothing() {
      return offsets.isModest() && offsets.min() >= 0 && offsets.bits() <= alignment;
    }
  }

  /**
   * An I64 that is {@code base + offsets[lane] + scale * extend(index[lane])}, for an I32 index
   * that is linear or varying. Addresses keep this form, which is exact even where the index wraps,
   * and so need no 64-bit lanes.
   */
  record Indexed(Offsets offsets, long scale, boolean signed, Shape index) implements Shape {}

  /**
   * Any value in any lane.
   *
   * @param scattered whether it is unlikely to count up across the lanes, as loaded data is
   */
  record Varying(boolean scattered) implements Shape {}

  default boolean isUniform() {
    return this instanceof Uniform;
  }

  default boolean scattered() {
    return this instanceof Indexed indexed && indexed.index().scattered();
  }
}
